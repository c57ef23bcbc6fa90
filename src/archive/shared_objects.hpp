#pragma once

#include <any>
#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "kernel/base.hpp"

namespace cairn::core {

/// The objects that an archive stores once. They are numbered as they are met, and where a number first
/// stands, its object's definition follows. Definitions may nest.
class SharedObjects {
public:
    [[nodiscard]] u32 count() const { return u32(handles_.size()); }
    /// `count()` if it is new.
    [[nodiscard]] u32 number_for(const void* key) const;
    /// Null or empty, unless the object is complete.
    [[nodiscard]] const std::any* find(u32 number) const {
        return number < count() ? &handles_[number] : nullptr;
    }

    /// The definition of object `count()` starts at this place in the bytes.
    void begin(std::size_t place);
    void end_reading(std::any handle);

    struct Twin {
        u32 number;         ///< Of an equal object that came earlier.
        std::size_t place;  ///< Where the needless definition starts.
    };
    /// The bytes end with the definition.
    std::optional<Twin> end_writing(std::any handle, const void* key, std::span<const std::byte> bytes);

private:
    struct Piece {
        std::size_t begin, end;
    };
    /// Its bytes without the definitions in it, which is how they would read if it came again.
    struct Definition {
        u32 number;
        std::vector<Piece> pieces;

        [[nodiscard]] u32 digest(std::span<const std::byte> bytes) const;
        [[nodiscard]] bool reads(std::span<const std::byte> text, std::span<const std::byte> bytes) const;
    };

    std::vector<std::any> handles_;
    std::vector<std::any>
        twins_;  ///< These too are held, so that no other object can come to have their keys.
    std::unordered_map<const void*, u32> numbers_;
    std::vector<Definition> open_;
    std::unordered_multimap<u32, Definition> by_digest_;
};

}  // namespace cairn::core
