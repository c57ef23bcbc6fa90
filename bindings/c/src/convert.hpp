/// Converts between any C++ value and its C twin, by the shapes of their types.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>

#include "result.hpp"
#include "scene_twins.hpp"

namespace cairn::c {

template <class Cpp>
concept Object = requires {
    typename ObjectTwin<Cpp>::C;
};
/// A struct that may gain fields, so that the caller's may be shorter than ours.
template <class C>
concept Growable = requires(C twin) {
    twin.struct_size;
};
template <class C>
concept Optional = requires(C twin) {
    twin.set, twin.value;
};
template <class C>
concept List = requires(C twin) {
    twin.items, twin.count;
};
template <class C>
concept Union = requires(C twin) {
    twin.kind, twin.as;
};
template <class Cpp>
concept Pair = std::tuple_size<Cpp>::value == 2;
template <class Cpp>
concept Map = requires {
    typename Cpp::mapped_type;
};
template <class Cpp>
concept CppOptional = std::is_same_v<Cpp, std::optional<typename Cpp::value_type>>;
/// The objects that a field may do without.
template <class C>
concept Dispensable = std::is_same_v<C, const cairn_webgpu*> || std::is_same_v<C, const cairn_source_file*>;

/// These throw `InvalidArgument`.
[[noreturn]] void refuse(const std::string& reason);
[[noreturn]] void refuse_null(const char* name);
void check_enum(const char* name, std::uint32_t value, const char* type, std::uint32_t last);
void check_struct_size(const char* name, std::size_t size, std::size_t largest);
void check_stride(const char* name, std::size_t size, std::size_t first_size);

constexpr cairn_status status_of(ErrorCode code) { return cairn_status(code) + 1; }
std::shared_ptr<JobSystem> job_system_of(const cairn_job_system& jobs);

/// What `to` points to is put in `result`. Without one, its pointers stay null. It must be zeroed.
template <class Cpp, class C>
void to_c(const Cpp& from, C& to, Result* result);

template <class Items, class C>
void items_to_c(const Items& from, C* to, Result* result) {
    for (const auto& item : from) to_c(item, *to++, result);
}

template <class Cpp, class C>
void pointer_to_c(const Cpp& from, const C*& to, Result& result) {
    if constexpr (std::is_same_v<Cpp, std::string>) {
        char* text = result.make_array<char>(from.size() + 1);
        from.copy(text, from.size());
        to = text;
    } else if constexpr (std::is_same_v<Cpp, std::filesystem::path>) {
        pointer_to_c(from.native(), to, result);
    } else if constexpr (std::is_void_v<C>) {
        to = result.keep(from);
    } else if constexpr (Object<Cpp>) {
        if constexpr (Dispensable<const C*>) {
            if (!from) return;
        }
        to = static_cast<const C*>(result.keep(std::make_shared<Cpp>(from)));
    } else if constexpr (CppOptional<Cpp>) {
        if (from) pointer_to_c(*from, to, result);
    } else if constexpr (!std::is_same_v<C, cairn_job_system>) {
        C* twin = result.make_array<C>(1);
        to_c(from, *twin, &result);
        to = twin;
    }
}

template <class Cpp, class C>
void to_c(const Cpp& from, C& to, Result* result) {
    if constexpr (std::is_same_v<Cpp, C>) {
        to = from;
    } else if constexpr (std::is_same_v<Cpp, ErrorCode>) {
        to = status_of(from);
    } else if constexpr (std::is_enum_v<Cpp>) {
        to = C(from);
    } else if constexpr (std::is_pointer_v<C>) {
        if (result != nullptr) pointer_to_c(from, to, *result);
    } else if constexpr (std::is_same_v<C, cairn_mat4>) {
        to_c(from, to.m, result);
    } else if constexpr (std::is_array_v<C>) {
        static_assert(std::extent_v<C> == std::tuple_size_v<Cpp>);
        items_to_c(from, to, result);
    } else if constexpr (Optional<C>) {
        to.set = from.has_value();
        if (from) to_c(*from, to.value, result);
    } else if constexpr (List<C>) {
        if (result == nullptr) return;
        auto* items = result->make_array<std::remove_cvref_t<decltype(*to.items)>>(from.size());
        items_to_c(from, items, result);
        to = {items, from.size()};
    } else if constexpr (Union<C>) {
        to.kind = std::uint32_t(from.index());
        std::visit(
            [&]<class Kind>(const Kind& value) {
                if constexpr (!std::is_empty_v<Kind>) {
                    typename StructTwin<Kind>::C member{};
                    static_assert(sizeof member <= sizeof to.as);
                    to_c(value, member, result);
                    std::memcpy(&to.as, &member, sizeof member);
                }
            },
            from);
    } else if constexpr (Pair<Cpp>) {
        auto& [first, second] = to;
        to_c(std::get<0>(from), first, result);
        to_c(std::get<1>(from), second, result);
    } else {
        if constexpr (Growable<C>) to.struct_size = sizeof to;
        StructTwin<Cpp>::visit_fields(
            from, to, [&](const auto& field, auto& twin, const char*) { to_c(field, twin, result); });
    }
}

/// Writes no more than `size` bytes of a struct that points to nothing.
template <class C>
void to_callers_struct(const CppOf<C>& from, C* to, std::size_t size) {
    C whole{};
    to_c(from, whole, nullptr);
    size = std::min(size, sizeof whole);
    if constexpr (Growable<C>) whole.struct_size = size;
    std::memcpy(to, &whole, size);
}

/// Null leaves `to` as it is. Refusals call the value `name`.
template <class C, class Cpp>
void from_c(const C& from, Cpp& to, const char* name);

template <class C, class Cpp>
void items_from_c(const C* items, std::size_t count, std::vector<Cpp>& to, const char* name) {
    if (count != 0 && items == nullptr) refuse_null(name);
    to.resize(count);
    const C* item = items;
    for (Cpp& converted : to) {
        std::size_t stride = sizeof(C);  // NOLINT(bugprone-sizeof-expression): items may be pointers
        if constexpr (Growable<C>) check_stride(name, stride = item->struct_size, items->struct_size);
        from_c(*item, converted, name);
        item = reinterpret_cast<const C*>(reinterpret_cast<const char*>(item) + stride);
    }
}

template <class C, Map Cpp>
void items_from_c(const C* items, std::size_t count, Cpp& to, const char* name) {
    std::vector<std::pair<std::string, typename Cpp::mapped_type>> entries;
    items_from_c(items, count, entries, name);
    to.clear();
    for (const auto& entry : entries) {
        if (!to.insert(entry).second) refuse(std::string(name) + " has \"" + entry.first + "\" twice");
    }
}

template <class C, class Cpp>
void pointer_from_c(const C* from, Cpp& to, const char* name) {
    if constexpr (std::is_same_v<Cpp, std::string> || std::is_same_v<Cpp, std::filesystem::path>) {
        to = from;
    } else if constexpr (CppOptional<Cpp>) {
        from_c(*from, to.emplace(), name);
    } else {
        from_c(*from, to, name);
    }
}

template <std::size_t index = 0, class C, class Variant>
void union_from_c(const C& from, Variant& to, const char* name) {
    if constexpr (index < std::variant_size_v<Variant>) {
        if (from.kind != index) return union_from_c<index + 1>(from, to, name);
        using Kind = std::variant_alternative_t<index, Variant>;
        Kind& value = to.template emplace<index>();
        if constexpr (!std::is_empty_v<Kind>) {
            typename StructTwin<Kind>::C member;
            std::memcpy(&member, &from.as, sizeof member);
            from_c(member, value, name);
        }
    }
}

template <class C, class Cpp>
void from_c(const C& from, Cpp& to, const char* name) {
    const auto convert_field = [](auto& field, const auto& twin, const char* field_name) {
        from_c(twin, field, field_name);
    };
    if constexpr (std::is_same_v<C, Cpp>) {
        to = from;
    } else if constexpr (std::is_enum_v<Cpp>) {
        check_enum(name, from, EnumTwin<Cpp>::c_name, EnumTwin<Cpp>::last);
        to = Cpp(from);
    } else if constexpr (Object<Cpp>) {
        if (from != nullptr) to = *reinterpret_cast<const Cpp*>(from);
        if (from == nullptr && !Dispensable<C>) refuse_null(name);
    } else if constexpr (std::is_pointer_v<C>) {
        if (from != nullptr) pointer_from_c(from, to, name);
    } else if constexpr (std::is_same_v<C, cairn_job_system>) {
        to = job_system_of(from);
    } else if constexpr (std::is_same_v<C, cairn_mat4>) {
        from_c(from.m, to, name);
    } else if constexpr (std::is_array_v<C>) {
        for (std::size_t i = 0; i < to.size(); ++i) from_c(from[i], to[i], name);
    } else if constexpr (Optional<C>) {
        to.reset();
        if (from.set) from_c(from.value, to.emplace(), name);
    } else if constexpr (List<C>) {
        items_from_c(from.items, from.count, to, name);
    } else if constexpr (Union<C>) {
        check_enum(name, from.kind, "kind", std::variant_size_v<Cpp> - 1);
        union_from_c(from, to, name);
    } else if constexpr (Pair<Cpp>) {
        const auto& [first, second] = from;
        from_c(first, std::get<0>(to), name);
        from_c(second, std::get<1>(to), name);
    } else if constexpr (Growable<C>) {
        // What an older program does not know of keeps its default.
        check_struct_size(StructTwin<Cpp>::c_name, from.struct_size, sizeof(C));
        C whole{};
        if (from.struct_size < sizeof whole) to_c(to, whole, nullptr);
        std::memcpy(&whole, &from, from.struct_size);
        StructTwin<Cpp>::visit_fields(to, whole, convert_field);
    } else {
        StructTwin<Cpp>::visit_fields(to, from, convert_field);
    }
}

}  // namespace cairn::c
