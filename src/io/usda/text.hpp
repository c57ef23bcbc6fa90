/// Values as a .usda spells them.
#pragma once

#include <cairn/visuals.hpp>
#include <string>
#include <string_view>

namespace cairn::usda {

/// A float gets the fewest digits that read back as itself, and a rotation has its real part first.
void append(std::string& text, float value);
void append(std::string& text, std::uint32_t value);
void append(std::string& text, Vec3 value);
void append(std::string& text, Quat value);
void append(std::string& text, const Color& value);  ///< Without its alpha.
void append(std::string& text, const std::array<float, 2>& value);
void append(std::string& text, const Mat4& value);
void append(std::string& text, std::string_view spelt);

template <class Item>
void append(std::string& text, const std::vector<Item>& items) {
    text += '[';
    for (const Item& item : items) {
        if (&item != items.data()) text += ", ";
        append(text, item);
    }
    text += ']';
}

/// A string that reads back as these bytes, whatever they are.
std::string string_literal(std::string_view text);

/// The nearest name that a prim may have. It is not empty unless `name` is.
std::string identifier(std::string_view name);

}  // namespace cairn::usda
