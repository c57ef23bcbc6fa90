/// The structs and enums of scenes. Each has a class of the same name and members in the package.
#pragma once

#include <cairn/scene.hpp>
#include <cstring>

#include "numbers.hpp"
#include "records.hpp"

namespace cairn::python {

/// Converts the long lists of a record as NumPy arrays, and its other members as usual.
template <class T>
struct InBulk : Convert<T> {};

/// A list whose items are each `Width` numbers is an array of shape (n, Width).
template <class Item, class Number, std::size_t Width = sizeof(Item) / sizeof(Number)>
struct Rows {
    static std::vector<Item> from(nb::handle value) {
        const auto [numbers, shape] = Convert<Numbers<Number>>::from(value);
        if (numbers.empty()) return {};
        if (Width > 1 && (shape.size() != 2 || shape[1] != Width))
            throw Mismatch(Mismatch::Value, "the shape (n, " + std::to_string(Width) + ")", value);
        std::vector<Item> items(numbers.size() / Width);
        std::memcpy(static_cast<void*>(items.data()), numbers.data(), items.size() * sizeof(Item));
        return items;
    }
    static nb::object to(const std::vector<Item>& items) {
        const std::size_t count = items.size();
        nb::object array = nb::cast(to_numpy<Number>(items, {count, Width}));
        if (Width == 1) array = array.attr("ravel")();
        // It is a copy, so a write to it would be lost.
        array.attr("setflags")(false);
        return array;
    }
};

template <class Number>
requires std::is_arithmetic_v<Number>
struct InBulk<std::vector<Number>> : Rows<Number, Number> {
};
template <std::size_t Width>
struct InBulk<std::vector<std::array<float, Width>>> : Rows<std::array<float, Width>, float> {};
template <>
struct InBulk<std::vector<Vec3>> : Rows<Vec3, float> {};
template <>
struct InBulk<std::vector<Color>> : Rows<Color, float> {};

template <class Item>
struct InBulk<std::vector<std::vector<Item>>> {
    static std::vector<std::vector<Item>> from(nb::handle value) {
        std::vector<std::vector<Item>> lists;
        for (nb::handle list : items_of(value)) lists.push_back(InBulk<std::vector<Item>>::from(list));
        return lists;
    }
    static nb::object to(const std::vector<std::vector<Item>>& lists) {
        nb::list arrays;
        for (const std::vector<Item>& list : lists) arrays.append(InBulk<std::vector<Item>>::to(list));
        return arrays;
    }
};

template <class T, class Fields>
using Arrays = Record<T, Fields, InBulk>;

template <>
struct Convert<std::vector<std::byte>> {
    static std::vector<std::byte> from(nb::handle value) {
        if (!nb::isinstance<nb::bytes>(value)) throw Mismatch(Mismatch::Type, "bytes", value);
        const auto bytes = nb::borrow<nb::bytes>(value);
        const auto* first = static_cast<const std::byte*>(bytes.data());
        return {first, first + bytes.size()};
    }
    static nb::object to(const std::vector<std::byte>& bytes) {
        return nb::bytes(bytes.data(), bytes.size());
    }
};

/// What C++ shares, Python copies.
template <class T>
struct Convert<std::shared_ptr<const T>> : Convert<T> {
    static std::shared_ptr<const T> from(nb::handle value) {
        return std::make_shared<T>(Convert<T>::from(value));
    }
    static nb::object to(const std::shared_ptr<const T>& value) {
        return value ? to_python(*value) : to_python(T{});
    }
};

/// A node, by its index or its path.
struct NodeName {
    std::variant<NodeIndex, std::string> name{};

    [[nodiscard]] NodeIndex in(const SceneDesc& desc) const {
        const auto* path = std::get_if<std::string>(&name);
        return path ? desc.find(*path) : std::get<NodeIndex>(name);
    }
};

inline std::optional<NodeIndex> node_in(const SceneDesc& desc, const std::optional<NodeName>& node) {
    return node ? std::optional(node->in(desc)) : std::nullopt;
}

template <>
struct Convert<NodeName> {
    static constexpr auto name = const_name("int | str");
    static bool matches(nb::handle value) {
        return nb::isinstance<nb::str>(value) || PyIndex_Check(value.ptr());
    }
    static NodeName from(nb::handle value) {
        return nb::isinstance<nb::str>(value) ? NodeName{text_from(value)}
                                              : NodeName{Convert<NodeIndex>::from(value)};
    }
};

CAIRN_STRUCT(Tuple, Color, r, g, b, a);
CAIRN_ENUM(Wrap, str);
CAIRN_STRUCT(Record, Texture, bytes, wrap_u, wrap_v, nearest);
CAIRN_ENUM(Transparency, str);
CAIRN_STRUCT(Record, Appearance, name, color, texture, metallic, roughness, transparency, alpha_cutoff,
             double_sided);
CAIRN_STRUCT(Record, Influence, joint, weight);
CAIRN_STRUCT(Arrays, Primitive, positions, indices, normals, texcoords, colors, morph_targets, influences,
             appearance);
CAIRN_STRUCT(Record, SceneMesh, name, primitives, weights);
CAIRN_STRUCT(Arrays, Skin, joints, inverse_binds);

CAIRN_STRUCT(Record, Transform, translation, rotation, scale);
CAIRN_ENUM(NoticeKind, str);
CAIRN_STRUCT(Record, Notice, kind, subject, message);
CAIRN_ENUM(Fit, str);
CAIRN_STRUCT(Record, SharedShape, shape);
CAIRN_STRUCT(Record, FromMesh, mesh, fit);
CAIRN_STRUCT(Record, FromNode, node, fit, merge);
CAIRN_STRUCT(Abbreviated, NodeCollider, geometry, pose, material, filter, density, surface_velocity, reports,
             trigger);
CAIRN_STRUCT(Record, NodeBody, motion, linear_velocity, angular_velocity, mass, linear_damping,
             angular_damping, gravity_scale, lock_translation, lock_rotation, sleep_threshold, may_sleep,
             asleep, enabled, continuous, report_sleep);
CAIRN_STRUCT(Record, AxisLimit, axes, angular, limit);
CAIRN_STRUCT(Record, AxisDrive, coordinate, drive);
CAIRN_STRUCT(Record, ComposedJoint, limits, drives);
CAIRN_STRUCT(Record, NodeJoint, connected, rules, collide_connected, break_force, break_torque, enabled,
             passive, closes_loop);
CAIRN_STRUCT(Record, NodePair, a, b);
CAIRN_STRUCT(Record, NodeArticulation, self_collision, ignored_pairs);
CAIRN_STRUCT(Record, Actuator, name, joint, coordinate, control, gain, low, high);
CAIRN_STRUCT(Record, CompoundTrigger, parts, filter);
CAIRN_STRUCT(Record, NodeDesc, name, parent, transform, active, visible, mesh, skin, weights, body, colliders,
             compound_trigger, joints, articulation);
CAIRN_ENUM(Interpolation, str);
CAIRN_STRUCT(Arrays, Track, pointer, interpolation, times, values);
CAIRN_STRUCT(Record, Playback, start, end, speed, loop, time);
CAIRN_STRUCT(Record, Animation, name, tracks, autoplay, playback);
CAIRN_STRUCT(Record, ResolvedScene, bodies, body_nodes, collider_nodes, joints, joint_nodes, articulations,
             notices);

CAIRN_ENUM(Owner, str);
CAIRN_ENUM(PlayState, str);
CAIRN_STRUCT(Record, AnimationState, state, time, duration);
CAIRN_STRUCT(Record, Update, steps, alpha, dropped);
CAIRN_STRUCT(Record, Attachment, body, matrix, visible);
CAIRN_ENUM(PropertyType, str);
CAIRN_STRUCT(Record, PropertyInfo, type, writable);

/// Runs work without the GIL on a copy of the description, which no other thread can change.
auto with_copy(SceneDesc desc, const auto& work) {
    return without_gil([&] { return work(desc); });
}

}  // namespace cairn::python
