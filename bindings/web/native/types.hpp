/// What can cross between JavaScript and the engine, sorted by how it does.
/// The fields of structs come from the C API's list, which the build keeps complete.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "bindings/c/src/scene_twins.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.

/// For a struct that only this binding has. It stands in the namespace `cairn::c`.
#define CAIRN_WEB_STRUCT(Type, ...) CAIRN_TWIN_STRUCT(web::Type, web::Type, __VA_ARGS__)

#define CAIRN_WEB_OBJECT(Type, name) \
    template <>                      \
    inline constexpr const char* object_name<Type> = name

// NOLINTEND(bugprone-macro-parentheses)

namespace cairn::web {

/// An object stays in the module, and JavaScript has an instance of this class for it.
template <class T>
inline constexpr const char* object_name = nullptr;

CAIRN_WEB_OBJECT(Batch, "Batch");
CAIRN_WEB_OBJECT(Capture, "Capture");
CAIRN_WEB_OBJECT(Checkpoint, "Checkpoint");
CAIRN_WEB_OBJECT(DeformableMesh, "DeformableMesh");
CAIRN_WEB_OBJECT(Ensemble, "Ensemble");
CAIRN_WEB_OBJECT(HeightField, "HeightField");
CAIRN_WEB_OBJECT(Hull, "Hull");
CAIRN_WEB_OBJECT(Queries, "Queries");
CAIRN_WEB_OBJECT(RayBatch, "RayBatch");
CAIRN_WEB_OBJECT(RaySensor, "RaySensor");
CAIRN_WEB_OBJECT(Recording, "Recording");
CAIRN_WEB_OBJECT(Replay, "Replay");
CAIRN_WEB_OBJECT(Scene, "Scene");
CAIRN_WEB_OBJECT(SceneDesc, "SceneDesc");
CAIRN_WEB_OBJECT(Snapshot, "Snapshot");
CAIRN_WEB_OBJECT(TriangleMesh, "TriangleMesh");
CAIRN_WEB_OBJECT(VoxelGrid, "VoxelGrid");
CAIRN_WEB_OBJECT(World, "World");
CAIRN_WEB_OBJECT(c::SharedBehavior, "SharedBehavior");
CAIRN_WEB_OBJECT(c::SharedImage, "SharedImage");
CAIRN_WEB_OBJECT(c::SharedMesh, "SharedMesh");
CAIRN_WEB_OBJECT(c::SharedSource, "SourceFile");

/// An object itself, and not a copy: for one that lies within another, and keeps that alive.
template <class T>
struct Shared {
    std::shared_ptr<T> object;
};

/// A JavaScript function, which lasts as long as any copy of this.
class Callback {
public:
    Callback() = default;
    explicit Callback(std::uint32_t number);
    /// If the function throws, so does this, and the call that led here rethrows the function's own error.
    void operator()(const Events& events) const;

private:
    std::shared_ptr<const std::uint32_t> number_;
};

/// Some fields of a struct, which are to replace those of another.
template <class T>
struct Changes {
    T values{};
    std::uint32_t given = 0;

    [[nodiscard]] T applied_to(T old) const {
        std::uint32_t mask = given;
        c::StructTwin<T>::visit_fields(old, values,
                                       [&](auto& field, const auto& change, const char* /*name*/) {
                                           if ((mask & 1u) != 0) field = change;
                                           mask >>= 1u;
                                       });
        return old;
    }
};

/// All 64 bits matter, so it becomes a `bigint`. Other 64-bit values are counts, and become numbers.
struct Bits {
    std::uint64_t bits;
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t size>
inline constexpr bool is_array<std::array<T, size>> = true;

/// A result may view packed items that outlast the call.
template <class T>
inline constexpr bool is_span = false;
template <class T>
inline constexpr bool is_span<std::span<T>> = true;

template <class T, class... Choices>
concept OneOf = (std::is_same_v<T, Choices> || ...);

template <class T>
concept Object = object_name<T>
!= nullptr;
/// JavaScript has no use for these fields.
template <class T>
concept Hidden = std::is_same_v<T, std::shared_ptr<JobSystem>>;

/// These go as their numbers, with no record of which were given.
template <class T>
concept Tuple = OneOf<T, Vec3, Vec3d, Quat, Color, Body, Collider, Joint, Articulation, Vehicle, Character,
                      Deformable, ParticleGroup, Lease>;

/// A list of these is a typed array.
template <class T>
concept PackedItem =
    OneOf<T, float, std::uint32_t, std::uint8_t, std::byte, Vec3, Color, Mat4, std::array<float, 2>>;
template <class T>
concept Packed = (is_a<T, std::vector> || is_a<T, std::basic_string>)&&(PackedItem<typename T::value_type> ||
                                                                        std::is_same_v<T, std::string>);

/// Calls `visitor(field, name)` for each.
template <class T>
void for_each_field(T& value, const auto& visitor) {
    if constexpr (!std::is_empty_v<T>) {
        c::StructTwin<std::remove_const_t<T>>::visit_fields(
            value, value, [&]<class Field>(Field& field, auto& /*twin*/, const char* name) {
                if constexpr (!Hidden<std::remove_const_t<Field>>) visitor(field, name);
            });
    }
}

}  // namespace cairn::web
