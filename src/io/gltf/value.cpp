#include "io/gltf/value.hpp"

#include <cairn/error.hpp>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

namespace cairn::gltf {

void invalid_file(const std::string& message) { throw Error(ErrorCode::InvalidFile, message); }

std::string quoted(std::string_view text) {
    constexpr std::size_t longest = 120;
    const Json shown = std::string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
    return shown.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char letter : key) {
        if (letter == '~' || letter == '/') {
            step += letter == '~' ? "~0" : "~1";
        } else {
            step += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        }
    }
    return step;
}

Value::Value(const Json* json, std::string pointer)
    : json_(json && !json->is_null() ? json : nullptr), pointer_(std::move(pointer)) {}

void Value::fail(const std::string& problem) const {
    invalid_file((pointer_.empty() ? "the document" : pointer_) + " " + problem);
}

void Value::require(bool holds, const char* kind) const {
    if (!json_) fail("is missing");
    if (!holds) fail(std::string("must be ") + kind + ", but its type is " + json_->type_name());
}

bool Value::is_object() const { return json_ && json_->is_object(); }
bool Value::is_array() const { return json_ && json_->is_array(); }
bool Value::is_text() const { return json_ && json_->is_string(); }
bool Value::is_number() const { return json_ && json_->is_number(); }
bool Value::is_boolean() const { return json_ && json_->is_boolean(); }

Value Value::operator[](std::string_view key) const {
    const Json* member = nullptr;
    if (json_) {
        require(json_->is_object(), "an object");
        // Finding a member takes time in proportion to their number. Extras are the user's, and seldom
        // searched.
        constexpr std::size_t most_members = 1024;
        if (json_->size() > most_members && !pointer_.ends_with("/extras"))
            fail("has " + std::to_string(json_->size()) + " members; the most is " +
                 std::to_string(most_members));
        if (const auto found = json_->find(key); found != json_->end()) member = &*found;
    }
    return {member, pointer_ + pointer_step(key)};
}

std::vector<std::string> Value::keys() const {
    std::vector<std::string> names;
    if (!json_) return names;
    require(json_->is_object(), "an object");
    for (const auto& member : json_->items()) names.push_back(member.key());
    return names;
}

Value Value::element(std::size_t index) const {
    return {index < size() ? &(*json_)[index] : nullptr, pointer_ + "/" + std::to_string(index)};
}

std::vector<Value> Value::elements() const {
    std::vector<Value> values;
    for (std::size_t i = 0; i < size(); ++i) values.push_back(element(i));
    return values;
}

std::size_t Value::size() const {
    if (!json_) return 0;
    require(json_->is_array(), "an array");
    return json_->size();
}

double Value::real() const {
    require(is_number(), "a number");
    return json_->get<double>();
}

double Value::number() const {
    const double value = real();
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) fail("is too large: " + json_->dump());
    return value;
}

double Value::positive(double fallback) const {
    if (json_ && !(static_cast<float>(number()) > 0)) fail("must be above zero, not " + json_->dump());
    return number(fallback);
}

double Value::non_negative(double fallback) const {
    if (json_ && number() < 0) fail("must not be negative, but is " + json_->dump());
    return number(fallback);
}

std::uint64_t Value::whole() const {
    const double value = non_negative(number());
    if (value != std::floor(value)) fail("must be a whole number, not " + json_->dump());
    if (value >= 0x1p48) fail("is too large: " + json_->dump());
    return static_cast<std::uint64_t>(value);
}

std::size_t Value::index_into(const Value& array) const {
    const std::uint64_t index = whole();
    if (index >= array.size()) {
        fail("is " + std::to_string(index) + ", but the length of " + array.pointer() + " is " +
             std::to_string(array.size()));
    }
    return static_cast<std::size_t>(index);
}

std::optional<std::uint32_t> Value::optional_index(const Value& array) const {
    if (!json_) return {};
    return static_cast<std::uint32_t>(index_into(array));
}

bool Value::boolean(bool fallback) const {
    if (!json_) return fallback;
    require(json_->is_boolean(), "true or false");
    return json_->get<bool>();
}

const std::string& Value::text() const {
    require(is_text(), "a string");
    return json_->get_ref<const std::string&>();
}

std::string Value::text(std::string_view fallback) const { return json_ ? text() : std::string(fallback); }

std::size_t Value::choice(std::span<const std::string_view> choices) const {
    std::string listed;
    std::size_t place = 0;
    for (const std::string_view option : choices) {
        if (text() == option) return place;
        listed += place == 0 ? "" : place + 1 < choices.size() ? ", " : " or ";
        listed += option;
        ++place;
    }
    fail("is " + gltf::quoted(text()) + ", not " + listed);
}

Vec3 Value::vector(Vec3 fallback) const {
    if (!json_) return fallback;
    const auto [x, y, z] = numbers<3>();
    return {narrow(x), narrow(y), narrow(z)};
}

Quat Value::rotation() const {
    if (!json_) return {};
    const auto [x, y, z, w] = numbers<4>();
    const Quat turn{narrow(x), narrow(y), narrow(z), narrow(w)};
    if (turn == Quat{0, 0, 0, 0}) fail("is zero, which is not a rotation");
    return turn;
}

}  // namespace cairn::gltf
