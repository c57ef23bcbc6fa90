#pragma once

#include <functional>
#include <utility>
#include <vector>

namespace cairn::core::scene::live {

/// Takes changes back, last first, unless they are committed.
class Journal {
public:
    Journal() = default;
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    ~Journal() {
        for (; !undoing_.empty(); undoing_.pop_back()) {
            try {
                undoing_.back()();
            } catch (...) {
                // Only a lost device fails here, and the error that is under way says so.
            }
        }
    }

    void on_failure(std::function<void()> undo) { undoing_.push_back(std::move(undo)); }

    template <class T>
    void set(T& field, std::type_identity_t<T> value) {
        on_failure(
            [&field, old = std::exchange(field, std::move(value))]() mutable { field = std::move(old); });
    }

    void commit() { undoing_.clear(); }

private:
    std::vector<std::function<void()>> undoing_;
};

}  // namespace cairn::core::scene::live
