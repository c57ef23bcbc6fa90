#pragma once

#include <span>
#include <string>

#include "io/gltf/document.hpp"

namespace cairn::gltf::write {

template <class Item>
std::string_view bytes_of(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

enum class Component { Byte = 5121, Short = 5123, Int = 5125, Float = 5126 };

/// What a graphics API is to do with a view.
enum class ViewUse { Other = 0, Vertices = 34962, Indices = 34963 };

/// The one buffer that holds all of a file's data, and the views and accessors into it.
class Binary {
public:
    explicit Binary(Json& root) : root_(root) {}

    /// Joins the document's buffers, the first at the start, and points the views of `root` there. Buffers
    /// that only reserve room for decompression stay apart.
    void take_over(const Document& document);

    /// These return an index.
    std::uint32_t add_view(std::string_view bytes, ViewUse use = ViewUse::Other);
    /// An element has 1, 2, 3, 4 or 16 components.
    std::uint32_t add_accessor(std::string_view bytes, Component component, std::size_t width,
                               ViewUse use = ViewUse::Other);
    /// Also states the least and greatest of these floats, as positions and times must.
    std::uint32_t add_bounded(std::string_view floats, std::size_t width, ViewUse use = ViewUse::Other);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    /// Says how long the buffer is, and where: with no URI, in the GLB.
    void finish(const std::string& uri);

private:
    std::size_t store(std::string_view bytes);

    Json& root_;
    std::string bytes_;
};

}  // namespace cairn::gltf::write
