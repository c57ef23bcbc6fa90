/// The macros with which twins.hpp pairs each C++ type with its C twin.
#pragma once

#include <cstdint>

namespace cairn::c {

/// Each is specialised for the C++ types of its kind.
template <class Cpp>
struct StructTwin;
template <class Cpp>
struct ObjectTwin;
template <class Cpp>
struct EnumTwin;

/// The way back, for structs and objects.
template <class C>
struct CppTwin;
template <class C>
using CppOf = typename CppTwin<C>::Type;

}  // namespace cairn::c

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.

// Expands CAIRN_VISIT_NEXT for up to 64 fields.
#define CAIRN_RESCAN(...) CAIRN_RESCAN_16(CAIRN_RESCAN_16(CAIRN_RESCAN_16(CAIRN_RESCAN_16(__VA_ARGS__))))
#define CAIRN_RESCAN_16(...) CAIRN_RESCAN_4(CAIRN_RESCAN_4(CAIRN_RESCAN_4(CAIRN_RESCAN_4(__VA_ARGS__))))
#define CAIRN_RESCAN_4(...) CAIRN_RESCAN_1(CAIRN_RESCAN_1(CAIRN_RESCAN_1(CAIRN_RESCAN_1(__VA_ARGS__))))
#define CAIRN_RESCAN_1(...) __VA_ARGS__
#define CAIRN_PARENTHESES ()
#define CAIRN_VISIT_LATER() CAIRN_VISIT_NEXT
#define CAIRN_VISIT_NEXT(field, ...)        \
    visitor(cpp.field, twin.field, #field); \
    __VA_OPT__(CAIRN_VISIT_LATER CAIRN_PARENTHESES(__VA_ARGS__))

#define CAIRN_TWIN_BACK(Cpp, c_type) \
    template <>                      \
    struct CppTwin<c_type> {         \
        using Type = Cpp;            \
    }

/// Structs whose fields have the same names. The structured binding stops the build if one is left out.
#define CAIRN_TWIN_STRUCT(Cpp, c_type, ...)                                    \
    template <>                                                                \
    struct StructTwin<Cpp> {                                                   \
        using C = c_type;                                                      \
        static constexpr const char* c_name = #c_type;                         \
        static void visit_fields(auto& cpp, auto& twin, const auto& visitor) { \
            [[maybe_unused]] auto& [__VA_ARGS__] = cpp;                        \
            CAIRN_RESCAN(CAIRN_VISIT_NEXT(__VA_ARGS__))                        \
        }                                                                      \
    };                                                                         \
    CAIRN_TWIN_BACK(Cpp, c_type)

/// A variant that is itself one of another's alternatives.
#define CAIRN_TWIN_UNION(Cpp, c_type) \
    template <>                       \
    struct StructTwin<Cpp> {          \
        using C = c_type;             \
    };                                \
    CAIRN_TWIN_BACK(Cpp, c_type)

/// A pointer to the opaque C type is one to the C++ object.
#define CAIRN_TWIN_OBJECT(Cpp, c_type) \
    template <>                        \
    struct ObjectTwin<Cpp> {           \
        using C = c_type;              \
    };                                 \
    CAIRN_TWIN_BACK(Cpp, c_type)

/// Enumerations with the same numbers, from 0 on.
#define CAIRN_TWIN_ENUM(Cpp, c_type, last_value)          \
    template <>                                           \
    struct EnumTwin<Cpp> {                                \
        static constexpr const char* c_name = #c_type;    \
        static constexpr std::uint32_t last = last_value; \
    }

// NOLINTEND(bugprone-macro-parentheses)
