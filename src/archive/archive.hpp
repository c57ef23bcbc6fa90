/// Turns values into bytes and back. A type has one `describe` function, which serves both ways:
///
///     void describe(Archive& io, Pose& pose) { io.whole(pose, pose.position, pose.rotation); }
///
/// While an archive writes, a description must change nothing. A field that a later format adds goes under
/// `if (io.version() >= 2)`.
#pragma once

#include <algorithm>
#include <any>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "archive/shared_objects.hpp"

namespace cairn::core {

/// Throws `InvalidFile`.
[[noreturn]] void refuse_contents(const std::string& fault);

inline void require(bool holds, const char* fault) {
    if (!holds) refuse_contents(fault);
}

/// Stands in `Archive::whole` for a field that is padding, or that follows from others.
template <class Field>
struct Unstored {};

template <class Field>
Unstored<Field> unstored(const Field& /*field*/) {
    return {};
}

namespace field_counting {

struct Anything {
    template <class T>
    operator T() const;
};

template <class Record, std::size_t... i>
constexpr bool takes(std::index_sequence<i...> /*initializers*/) {
    return requires { Record{(void(i), Anything{})...}; };
}

/// In an aggregate's initializer, each element of an array counts.
template <class Field>
inline constexpr std::size_t initializers = std::max<std::size_t>(std::extent_v<Field>, 1);
template <class Field>
inline constexpr std::size_t initializers<Unstored<Field>> = initializers<Field>;

template <class Record, std::size_t count>
constexpr bool has_exactly = takes<Record>(std::make_index_sequence<count>()) &&
                             !takes<Record>(std::make_index_sequence<count + 1>());

}  // namespace field_counting

class Archive {
public:
    /// One that writes.
    explicit Archive(u32 version) : version_(version) {}
    /// One that reads. The bytes must outlive it.
    Archive(u32 version, std::span<const std::byte> bytes)
        : version_(version), reading_(true), source_(bytes.data()), end_(bytes.size()) {}

    [[nodiscard]] bool reading() const { return reading_; }
    [[nodiscard]] u32 version() const { return version_; }
    [[nodiscard]] std::size_t bytes_left() const { return end_ - place_; }
    /// Ends the writing.
    [[nodiscard]] std::vector<std::byte> take_bytes();

    template <class... Values>
    void operator()(Values&&... values) {
        (describe(*this, values), ...);
    }

    /// The same for all the fields of an aggregate. It does not compile once the aggregate gains another.
    template <class Record, class... Fields>
    void whole(Record& /*record*/, Fields&&... fields) {
        using namespace field_counting;
        static_assert(has_exactly<Record, (initializers<std::remove_cvref_t<Fields>> + ... + 0)>,
                      "list every field; to store a new one takes a new format version");
        (*this)(fields...);
    }

    template <class... Values>
    void write(const Values&... values) {
        (*this)(const_cast<Values&>(values)...);
    }

    template <class T>
    [[nodiscard]] T read() {
        T value{};
        (*this)(value);
        return value;
    }

    /// Writes the value, or reads one to return in its place.
    template <class T>
    [[nodiscard]] T pass(T value) {
        (*this)(value);
        return value;
    }

    /// A byte for an enumerator or a small number, from 0 to `last`.
    template <class T>
    void choice(T& value, T last) {
        const std::uint8_t number = pass(std::uint8_t(value));
        if (!reading_) return;
        require(number <= std::uint8_t(last), "a choice is out of range");
        value = T(number);
    }

    /// The length of a list whose items each take a byte or more.
    [[nodiscard]] std::size_t count(std::size_t items);

    /// For what unpacks to far more than it takes here. Contents must be as long as their claims demand, so
    /// that a small file cannot cost much memory or time.
    void claim(std::uint64_t unpacked_bytes);
    [[nodiscard]] std::size_t least_size() const;

    /// Stores what a shared handle refers to only where it is first named, by calling `define`. Objects that
    /// are equal count as one, whether or not they have one `key`.
    template <class Handle, class Define>
    void once(Handle& handle, const void* key, Define define) {
        const u32 number = pass(reading_ ? 0 : shared_.number_for(key));
        if (number == shared_.count()) {
            const std::uint64_t claimed_before = claimed_;
            shared_.begin(place_);
            define();
            end_definition(handle, key, claimed_before);
        } else if (reading_) {
            const Handle* found = std::any_cast<Handle>(shared_.find(number));
            require(found != nullptr, "a shared object is missing");
            handle = *found;
        }
    }

    template <class Number>
    void number(Number& value) {
        static_assert(std::endian::native == std::endian::little);
        if (bytes_left() < sizeof value) extend(sizeof value);
        if (reading_) {
            std::memcpy(&value, source_ + place_, sizeof value);
        } else {
            std::memcpy(written_.data() + place_, &value, sizeof value);
        }
        place_ += sizeof value;
    }

    void number(float& value) {
        constexpr u32 sign = 1u << 31u;
        u32 bits = computed_ && bits_of(value) == sign ? 0 : bits_of(value);
        number(bits);
        if (reading_) value = float_of(bits);
        largest_ = std::max(largest_, bits & ~sign);
    }

    /// For what kernels have computed, in which the sign of a zero means nothing and varies with the device.
    /// Stores -0 as 0, and returns whether every float was finite.
    template <class Value>
    [[nodiscard]] bool computed(Value& value) {
        computed_ = true;
        largest_ = 0;
        (*this)(value);
        computed_ = false;
        return largest_ < 0x7f800000u;
    }

    /// The world to which the handles that are read belong.
    std::uint64_t serial = 0;

private:
    void extend(std::size_t size);
    void end_definition(std::any handle, const void* key, std::uint64_t claimed_before);

    u32 version_;
    bool reading_ = false;
    const std::byte* source_ = nullptr;
    std::vector<std::byte> written_;
    std::size_t place_ = 0;
    std::size_t end_ = 0;
    std::uint64_t claimed_ = 0;
    bool computed_ = false;
    u32 largest_ = 0;  ///< The bits of a magnitude.
    SharedObjects shared_;
};

inline void describe(Archive& io, char& value) { io.number(value); }
inline void describe(Archive& io, std::uint8_t& value) { io.number(value); }
inline void describe(Archive& io, std::uint32_t& value) { io.number(value); }
inline void describe(Archive& io, std::int32_t& value) { io.number(value); }
inline void describe(Archive& io, std::uint64_t& value) { io.number(value); }
inline void describe(Archive& io, float& value) { io.number(value); }
inline void describe(Archive& io, double& value) { io.number(value); }
inline void describe(Archive& io, bool& value) { io.choice(value, true); }
void describe(Archive& io, std::string& text);

template <class Field>
void describe(Archive& /*io*/, Unstored<Field>& /*field*/) {}

template <class T, std::size_t size>
void describe(Archive& io, T (&items)[size]) {
    for (T& item : items) io(item);
}

template <class T, std::size_t size>
void describe(Archive& io, std::array<T, size>& items) {
    for (T& item : items) io(item);
}

/// A list grows as its items arrive, so a false length cannot claim much more memory than the bytes take.
template <class T, class DescribeItem>
void describe_list(Archive& io, std::vector<T>& items, DescribeItem describe_item) {
    const std::size_t count = io.count(items.size());
    if (io.reading()) {
        items.clear();
        items.reserve(std::min(count, 4 * io.bytes_left() / sizeof(T)));
    }
    for (std::size_t i = 0; i < count; ++i) describe_item(io.reading() ? items.emplace_back() : items[i]);
}

template <class T>
void describe(Archive& io, std::vector<T>& items) {
    describe_list(io, items, [&](T& item) { io(item); });
}

/// Only to write. It is read as a vector.
template <class T>
void describe(Archive& io, std::span<const T>& items) {
    (void)io.count(items.size());
    for (const T& item : items) io.write(item);
}

template <class T>
void describe(Archive& io, std::optional<T>& value) {
    const bool present = io.pass(value.has_value());
    if (io.reading()) value = present ? std::optional<T>(T{}) : std::nullopt;
    if (present) io(*value);
}

template <class... Alternatives>
void describe(Archive& io, std::variant<Alternatives...>& value) {
    std::size_t index = value.index();
    io.choice(index, sizeof...(Alternatives) - 1);
    if (io.reading()) ((index-- == 0 ? void(value = Alternatives{}) : void()), ...);
    std::visit(io, value);
}

}  // namespace cairn::core
