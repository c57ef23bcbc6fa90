#include "shortage.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace cairn::test {
namespace {

thread_local Shortage* current = nullptr;
std::atomic<std::ptrdiff_t> in_use = 0;

}  // namespace

Shortage::Shortage(Heap heap, std::size_t granted) : heap_(heap), left_(granted) { current = this; }
Shortage::~Shortage() { current = nullptr; }

bool Shortage::grants(Heap heap) {
    if (current == nullptr || current->heap_ != heap) return true;
    if (current->left_ == 0) return false;
    --current->left_;
    return true;
}

std::ptrdiff_t host_bytes_in_use() { return in_use; }

}  // namespace cairn::test

using cairn::test::Heap;
using cairn::test::Shortage;

// The linker's --wrap sends the engine's calls here.
extern "C" void* __real_calloc(std::size_t count, std::size_t size);
extern "C" void* __wrap_calloc(std::size_t count, std::size_t size) {
    return Shortage::grants(Heap::Device) ? __real_calloc(count, size) : nullptr;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    void* block = Shortage::grants(Heap::Host) ? std::malloc(size) : nullptr;
    cairn::test::in_use += std::ptrdiff_t(malloc_usable_size(block));
    return block;
}

void* operator new(std::size_t size) {
    void* block = operator new(size, std::nothrow);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

void operator delete(void* block) noexcept {
    cairn::test::in_use -= std::ptrdiff_t(malloc_usable_size(block));
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
