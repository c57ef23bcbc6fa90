#include "io/usda/text.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <span>

namespace cairn::usda {
namespace {

void append_tuple(std::string& text, std::span<const float> parts) {
    text += '(';
    for (const float& part : parts) {
        if (&part != parts.data()) text += ", ";
        append(text, part);
    }
    text += ')';
}

/// The length of the character at the start of the text, or 0 if that is not UTF-8.
std::size_t character_length(std::string_view text) {
    const auto lead = std::uint8_t(text.front());
    if (lead < 0x80) return 1;
    const auto length = std::size_t(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    std::uint32_t code = lead & (0x7fu >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80) return 0;
        code = code << 6u | (std::uint8_t(next) & 0x3fu);
    }
    constexpr std::uint32_t least[] = {0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[length - 2] && code <= 0x10ffff && !surrogate ? length : 0;
}

}  // namespace

void append(std::string& text, float value) {
    std::array<char, 32> digits{};
    const float plain = value == 0 ? 0 : value;
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), plain).ptr;
    text.append(digits.data(), std::size_t(end - digits.data()));
}

void append(std::string& text, std::uint32_t value) { text += std::to_string(value); }
void append(std::string& text, Vec3 value) { append_tuple(text, std::array{value.x, value.y, value.z}); }
void append(std::string& text, const std::array<float, 2>& value) { append_tuple(text, value); }
void append(std::string& text, const Color& value) { append(text, Vec3{value.r, value.g, value.b}); }
void append(std::string& text, std::string_view spelt) { text += spelt; }

/// USD does not normalise a rotation before it applies it.
void append(std::string& text, Quat value) {
    std::array parts{value.w, value.x, value.y, value.z};
    double square = 0;
    for (const double part : parts) square += part * part;
    if (std::abs(square - 1) > 1e-6 && square > 0) {
        for (float& part : parts) part = float(part / std::sqrt(square));
    }
    append_tuple(text, parts);
}

/// USD's vectors are rows, so its rows are our columns.
void append(std::string& text, const Mat4& value) {
    for (std::size_t column = 0; column < 4; ++column) {
        text += column == 0 ? "(" : ", ";
        append_tuple(text, std::span(value).subspan(4 * column, 4));
    }
    text += ')';
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        const auto byte = std::uint8_t(text.front());
        if (length == 0 || byte < 0x20 || byte == 0x7f) {
            constexpr std::string_view hex = "0123456789abcdef";
            literal += {'\\', 'x', hex[byte >> 4u], hex[byte & 15u]};
        } else {
            if (byte == '"' || byte == '\\') literal += '\\';
            literal += text.substr(0, length);
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return literal += '"';
}

std::string identifier(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        const bool digit = letter >= '0' && letter <= '9';
        if (digit && plain.empty()) plain += '_';
        if (digit || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z')) {
            plain += letter;
        } else if ((letter & 0xc0) != 0x80 || plain.empty()) {
            plain += '_';
        }
    }
    return plain;
}

}  // namespace cairn::usda
