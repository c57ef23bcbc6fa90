#include "scene/stage/properties.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "geometry/refusal.hpp"

namespace cairn::core::scene::live {
namespace {

/// The drafts and OMI's extensions name their properties as the current ones do.
constexpr std::array<std::string_view, 11> known_extensions = {
    "KHR_physics_rigid_bodies", "KHR_implicit_shapes",  "KHR_node_visibility",       "KHR_interactivity",
    "KHR_rigid_bodies",         "KHR_collision_shapes", "MSFT_collision_primitives", "MSFT_rigid_bodies",
    "OMI_physics_body",         "OMI_physics_shape",    "OMI_physics_joint",
};

/// Takes "/name" from the front, and returns the name.
std::string_view take_segment(std::string_view& pointer) {
    const std::string_view segment = pointer.substr(1, pointer.find('/', 1) - 1);
    pointer.remove_prefix(segment.size() + 1);
    return segment;
}

std::optional<std::uint32_t> as_index(std::string_view segment) {
    std::uint32_t index = 0;
    const char* end = segment.data() + segment.size();
    const auto [stop, error] = std::from_chars(segment.data(), end, index);
    const bool padded = segment.size() > 1 && segment.front() == '0';
    return error == std::errc{} && stop == end && !padded ? std::optional(index) : std::nullopt;
}

}  // namespace

std::optional<Property> Property::find(const Rig& rig, std::string_view pointer) {
    static const PropertyTable table = make_property_table();
    if (!pointer.starts_with('/')) return std::nullopt;

    std::string pattern;
    Indices at;
    int count = 0;
    while (!pointer.empty()) {
        const std::string_view segment = take_segment(pointer);
        if (segment == "extensions" && !pointer.empty()) {
            const bool known = std::ranges::count(known_extensions, take_segment(pointer)) != 0;
            if (!known || pointer.empty()) return std::nullopt;
        } else if (const std::optional<std::uint32_t> index = as_index(segment)) {
            (count++ == 0 ? at.i : at.j) = *index;
            pattern += "/{}";
        } else if (segment == "{}") {
            return std::nullopt;
        } else {
            pattern.append("/").append(segment);
        }
    }
    const auto entry = table.find(pattern);
    if (entry == table.end() || !entry->second.exists(rig, at)) return std::nullopt;
    return Property(*entry, at);
}

std::size_t Property::width(const Rig& rig) const {
    switch (entry_->second.type) {
        case PropertyType::Float2:
            return 2;
        case PropertyType::Float3:
            return 3;
        case PropertyType::Float4:
            return 4;
        case PropertyType::Float4x4:
            return 16;
        case PropertyType::Floats:
            return morph_target_count(rig.desc, at_.i);
        default:
            return 1;
    }
}

bool Property::is_rotation() const {
    return entry_->first.ends_with("/rotation") || entry_->first.ends_with("/inertiaOrientation");
}

std::optional<NodeIndex> Property::moved_node() const {
    const std::string& pattern = entry_->first;
    const bool moves = pattern == "/nodes/{}/translation" || pattern == "/nodes/{}/rotation" || is_scale();
    return moves ? std::optional(at_.i) : std::nullopt;
}

Value Property::read(const Rig& rig, const World& world) const {
    return entry_->second.read(rig, world, at_);
}

void Property::write(Edit& edit, Numbers value) const {
    if (!entry_->second.write) refuse("it is read-only");
    if (const std::size_t wanted = width(edit.rig()); value.size() != wanted) {
        refuse("it takes " + std::to_string(wanted) + (wanted == 1 ? " number" : " numbers") + ", not " +
               std::to_string(value.size()));
    }
    if (std::ranges::any_of(value, [](double number) { return std::isnan(number); }))
        refuse("the value is NaN");
    entry_->second.write(edit, at_, value);
}

}  // namespace cairn::core::scene::live
