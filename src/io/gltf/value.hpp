#pragma once

#include <array>
#include <cairn/math.hpp>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cairn::gltf {

using Json = nlohmann::ordered_json;

/// Throws `ErrorCode::InvalidFile`.
[[noreturn]] void invalid_file(const std::string& message);

/// Text from a file, made safe to print: in quotes, with control characters escaped, and cut short.
std::string quoted(std::string_view text);

/// A member's name as one step of a JSON pointer (RFC 6901).
std::string pointer_step(std::string_view key);

inline float narrow(double x) { return static_cast<float>(x); }

/// A place in a JSON document, which may hold nothing. Reading what is missing or of the wrong type fails
/// with the place's JSON pointer, unless the reader is given a fallback for what is missing.
class Value {
public:
    explicit Value(const Json& root) : json_(&root) {}

    /// False if the place is missing or null.
    explicit operator bool() const { return json_ != nullptr; }
    [[nodiscard]] const std::string& pointer() const { return pointer_; }
    /// Null if the place is missing or null.
    [[nodiscard]] const Json* json() const { return json_; }
    [[noreturn]] void fail(const std::string& problem) const;

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_boolean() const;

    /// A missing object has no members, and a missing array no elements.
    Value operator[](std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] Value element(std::size_t index) const;
    [[nodiscard]] std::vector<Value> elements() const;
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] double real() const;
    /// Within the range of a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double fallback) const { return *this ? number() : fallback; }
    [[nodiscard]] double positive(double fallback) const;
    [[nodiscard]] double non_negative(double fallback) const;

    /// Below 2^48, so that sums and small multiples cannot overflow. 1.0 is as good as 1.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t fallback) const { return *this ? whole() : fallback; }

    /// This value as an index into an array, and the element that it names.
    [[nodiscard]] std::size_t index_into(const Value& array) const;
    [[nodiscard]] Value look_up(const Value& array) const { return array.element(index_into(array)); }
    [[nodiscard]] std::optional<std::uint32_t> optional_index(const Value& array) const;

    [[nodiscard]] bool boolean(bool fallback) const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::string text(std::string_view fallback) const;
    /// Which of these the text is.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const {
        return choice(std::span(choices));
    }

    [[nodiscard]] Vec3 vector(Vec3 fallback = {}) const;
    /// A quaternion of any length above zero; the identity if it is missing.
    [[nodiscard]] Quat rotation() const;

    template <std::size_t Count>
    [[nodiscard]] std::array<double, Count> numbers() const {
        if (size() != Count) fail("must hold " + std::to_string(Count) + " numbers");
        std::array<double, Count> values{};
        for (std::size_t i = 0; i < Count; ++i) values[i] = element(i).number();
        return values;
    }

private:
    Value(const Json* json, std::string pointer);
    void require(bool holds, const char* kind) const;

    const Json* json_;
    std::string pointer_;
};

}  // namespace cairn::gltf
