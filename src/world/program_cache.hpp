#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "device/device.hpp"

namespace cairn::core {

/// The last few programs that were compiled, each under the `Key` that says what it does.
template <class Key>
class ProgramCache {
public:
    /// They name the arrays, and so hold only for one epoch of the storage. Returns whether this one is new.
    bool keep_only(std::uint64_t epoch) {
        if (std::exchange(epoch_, epoch) == epoch) return false;
        entries_.clear();
        return true;
    }

    template <class Record>
    Program& find_or_compile(Device& device, const Key& key, Record record) {
        for (const auto& [recorded, program] : entries_) {
            if (recorded == key) return *program;
        }
        if (entries_.size() == capacity) entries_.pop_front();
        Pass pass;
        record(pass);
        return *entries_.emplace_back(key, device.compile(pass)).second;
    }

private:
    static constexpr std::size_t capacity = 8;

    std::uint64_t epoch_ = 0;
    std::deque<std::pair<Key, std::unique_ptr<Program>>> entries_;
};

}  // namespace cairn::core
