/// What the table of properties is written with.
#pragma once

#include "scene/stage/properties.hpp"

namespace cairn::core::scene::live {

inline Value value_of(double number) { return {number}; }
inline Value value_of(Vec3 v) { return {v.x, v.y, v.z}; }
inline Value value_of(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Value value_of(const Mat4& matrix) { return {matrix.begin(), matrix.end()}; }

inline Vec3 vec3_of(Numbers n) { return {float(n[0]), float(n[1]), float(n[2])}; }
inline Quat quat_of(Numbers n) { return {float(n[0]), float(n[1]), float(n[2]), float(n[3])}; }

/// Null beyond the end.
template <class T>
const T* item(const std::vector<T>& list, std::uint32_t index) {
    return index < list.size() ? &list[index] : nullptr;
}

/// The properties of one kind of object in a description, such as its materials.
template <class Object>
struct PropertyGroup {
    PropertyTable& table;
    std::string prefix;
    const Object* (*find)(const SceneDesc&, Indices);
    /// Tells the edit what follows from a change to the object.
    void (*changed)(Edit&, Indices) = nullptr;

    /// The object, to be changed.
    static Object& writable(const Object* object) { return *const_cast<Object*>(object); }

    /// Its reading and writing are the caller's to fill in.
    PropertyKind& add(std::string_view name, PropertyType type) const {
        return table[prefix + std::string(name)] = {.type = type,
                                                    .exists = [find = find](const Rig& rig, Indices at) {
                                                        return find(rig.desc, at) != nullptr;
                                                    }};
    }

    /// Read-only if there is no `put`.
    void add(std::string_view name, PropertyType type, std::function<Value(const Object&)> get,
             std::function<void(Object&, Numbers)> put = {}) const {
        PropertyKind& kind = add(name, type);
        kind.read = [find = find, get](const Rig& rig, const World&, Indices at) {
            return get(*find(rig.desc, at));
        };
        if (!put) return;
        kind.write = [find = find, changed = changed, get, put](Edit& edit, Indices at, Numbers value) {
            Object& object = writable(find(edit.rig().desc, at));
            Object next = object;
            put(next, value);
            if (get(next) == get(object)) return;
            edit.set(object, std::move(next));
            if (changed != nullptr) changed(edit, at);
        };
    }

    template <class Number, class Holder>
    void add(std::string_view name, Number Holder::*field) const {
        add(
            name, std::is_same_v<Number, bool> ? PropertyType::Bool : PropertyType::Float,
            [field](const Object& object) { return value_of(object.*field); },
            [field](Object& object, Numbers value) { object.*field = Number(value[0]); });
    }

    void add_count(std::string_view name, std::size_t (*count)(const Object&)) const {
        add(name, PropertyType::Int,
            [count](const Object& object) { return value_of(double(count(object))); });
    }
};

void add_node_properties(PropertyTable& table);
void add_motion_properties(PropertyTable& table);

}  // namespace cairn::core::scene::live
