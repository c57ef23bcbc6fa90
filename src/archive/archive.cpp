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

void Archive::extend(std::size_t size) {
    require(!reading_, "the contents end too soon");
    // In steps, so that the vector's spare room stays untouched.
    written_.resize(place_ + size + std::clamp<std::size_t>(place_, 256, 1u << 20u));
    end_ = written_.size();
}

void Archive::end_definition(std::any handle, const void* key) {
    if (reading_) return shared_.end_reading(std::move(handle));
    if (const auto twin = shared_.end_writing(std::move(handle), key, std::span(written_).first(place_))) {
        place_ = twin->place - sizeof(u32);
        write(twin->number);
    }
}

void describe(Archive& io, std::string& text) {
    const std::size_t size = io.count(text.size());
    if (io.reading()) text.resize(size);
    for (char& letter : text) io(letter);
}

}  // namespace cairn::core
