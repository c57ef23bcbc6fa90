#include "result.hpp"

#include <cstdlib>
#include <cstring>
#include <memory_resource>
#include <vector>

namespace cairn::c {
namespace {

struct alignas(std::max_align_t) Header {
    std::pmr::monotonic_buffer_resource arrays{std::pmr::new_delete_resource()};
    std::vector<std::shared_ptr<const void>> objects;
    void (*destructor)(void*) = nullptr;
};

Header& header_of(void* root) { return static_cast<Header*>(root)[-1]; }

void* make_root(std::size_t size) {
    void* block = std::calloc(1, sizeof(Header) + size);
    if (block == nullptr) throw std::bad_alloc();
    auto* header = new (block) Header;
    return header + 1;
}

}  // namespace

Result::Result(std::size_t root_size) : root_(make_root(root_size)) {}

const void* Result::keep(std::shared_ptr<const void> object) {
    return header_of(root_).objects.emplace_back(std::move(object)).get();
}

void Result::destroy(void* root) noexcept {
    if (root == nullptr) return;
    Header& header = header_of(root);
    if (header.destructor != nullptr) header.destructor(root);
    header.~Header();
    std::free(&header);
}

void* Result::allocate(std::size_t size) {
    return size == 0 ? nullptr : std::memset(header_of(root_).arrays.allocate(size), 0, size);
}

void Result::on_destroy(void (*destructor)(void*)) { header_of(root_).destructor = destructor; }

}  // namespace cairn::c
