#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace cairn::c {

/// Something for the caller to free with `cairn_free`: a zeroed root, and whatever that points to.
/// The root follows a header that owns the rest, so its address is all that `cairn_free` needs.
class Result {
public:
    explicit Result(std::size_t root_size);
    ~Result() { destroy(root_); }
    Result(const Result&) = delete;
    Result& operator=(const Result&) = delete;

    template <class T>
    [[nodiscard]] T* root() const {
        return static_cast<T*>(root_);
    }
    /// Makes the root a C++ object.
    template <class T>
    void hold(T object) {
        new (root_) T(std::move(object));
        on_destroy([](void* root) { static_cast<T*>(root)->~T(); });
    }

    /// Zeroed room that lasts as long as the root.
    template <class T>
    [[nodiscard]] T* make_array(std::size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): items may be pointers
        return static_cast<T*>(allocate(count * sizeof(T)));
    }
    const void* keep(std::shared_ptr<const void> object);

    template <class T>
    [[nodiscard]] T* hand_over() {
        return static_cast<T*>(std::exchange(root_, nullptr));
    }
    static void destroy(void* root) noexcept;

private:
    void* allocate(std::size_t size);
    void on_destroy(void (*destructor)(void*));

    void* root_;
};

}  // namespace cairn::c
