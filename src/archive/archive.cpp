#include "archive/archive.hpp"

#include <cairn/error.hpp>

namespace cairn::core {

void refuse_contents(const std::string& fault) { throw Error(ErrorCode::InvalidFile, fault); }

std::vector<std::byte> Archive::take_bytes() {
    written_.resize(std::exchange(place_, 0));
    end_ = 0;
    return std::move(written_);
}

std::size_t Archive::count(std::size_t items) {
    if (items > none) throw Error(ErrorCode::InvalidArgument, "a list or a text is too long to be stored");
    const u32 stored = pass(u32(items));
    require(!reading_ || stored <= bytes_left(), "a list is longer than what is left of the contents");
    return stored;
}

void Archive::claim(std::uint64_t unpacked_bytes) {
    claimed_ += unpacked_bytes;
    require(!reading_ || least_size() <= end_, "it unpacks to more than 256 MiB and 1,024 times its size");
}

std::size_t Archive::least_size() const {
    constexpr std::uint64_t free_bytes = 256 << 20;
    constexpr std::uint64_t most_expansion = 1024;
    return std::size_t((std::max(claimed_, free_bytes) - free_bytes) / most_expansion);
}

void Archive::extend(std::size_t size) {
    require(!reading_, "the contents end too soon");
    // In steps, so that the vector's spare room stays untouched.
    written_.resize(place_ + size + std::clamp<std::size_t>(place_, 256, 1u << 20u));
    end_ = written_.size();
}

void Archive::end_definition(std::any handle, const void* key, std::uint64_t claimed_before) {
    if (reading_) return shared_.end_reading(std::move(handle));
    if (const auto twin = shared_.end_writing(std::move(handle), key, std::span(written_).first(place_))) {
        place_ = twin->place - sizeof(u32);
        claimed_ = claimed_before;
        write(twin->number);
    }
}

void describe(Archive& io, std::string& text) {
    const std::size_t size = io.count(text.size());
    if (io.reading()) text.resize(size);
    for (char& letter : text) io(letter);
}

}  // namespace cairn::core
