/// Conversions of structs and enums, from lists of their members.
#pragma once

#include "convert.hpp"

namespace cairn::python {

/// `Fields` derives from the struct, and adds its name, its members' names, and a tuple of the members.
/// `Via` converts the members.
template <class T, class Fields, template <class> class Via = Convert>
struct Record {
    static constexpr auto name = const_name("cairn.") + Fields::class_name;
    static inline PythonClass python_class{Fields::class_name.text};

    static bool matches(nb::handle value) { return python_class.has_instance(value); }

    static T from(nb::handle value) {
        if (!matches(value)) throw Mismatch(Mismatch::Type, name.text, value);
        Fields result{};
        std::size_t index = 0;
        [[maybe_unused]] const auto read = [&]<class Member>(Member& member) {
            const nb::handle field = python_class.field(Fields::member_names, index++);
            member = part_from<Member, Via>(nb::getattr(value, field),
                                            [&] { return std::string(".") + nb::str(field).c_str(); });
        };
        try {
            std::apply([&](auto&... members) { (read(members), ...); }, result.members());
        } catch (Mismatch& mismatch) {
            mismatch.record = Fields::class_name.text;
            throw;
        }
        return result;
    }

    static nb::object to(const T& value) {
        Fields source{value};
        nb::object result = python_class.blank();
        std::size_t index = 0;
        [[maybe_unused]] const auto write = [&]<class Member>(const Member& member) {
            // This passes by the class's own `__setattr__`, which refuses, as it is frozen.
            const nb::handle field = python_class.field(Fields::member_names, index++);
            if (PyObject_GenericSetAttr(result.ptr(), field.ptr(), Via<Member>::to(member).ptr()) != 0) {
                throw nb::python_error();
            }
        };
        std::apply([&](const auto&... members) { (write(members), ...); }, source.members());
        return result;
    }
};

/// A record that its first member alone may stand for, as a shape does for a collider.
template <class T, class Fields>
struct Abbreviated : Record<T, Fields> {
    using Whole = Record<T, Fields>;
    using First = std::decay_t<std::tuple_element_t<0, decltype(Fields().members())>>;
    static constexpr auto name = const_name("cairn.") + Fields::class_name + io_name("Like", "");

    static bool matches(nb::handle value) { return Whole::matches(value) || Convert<First>::matches(value); }
    static T from(nb::handle value) {
        return Whole::matches(value) ? Whole::from(value) : T{Convert<First>::from(value)};
    }
};

/// A record that is None where it is null.
template <class T, class Fields>
struct Handle : Record<T, Fields> {
    static T from(nb::handle value) { return value.is_none() ? T{} : Record<T, Fields>::from(value); }
    static nb::object to(const T& value) { return value == T{} ? nb::none() : Record<T, Fields>::to(value); }
};

/// Any sequence on the way in, and a named tuple on the way out.
template <class T, class Fields>
struct Tuple {
    using Members = decltype(Fields().members());
    using Items = std::array<std::decay_t<std::tuple_element_t<0, Members>>, std::tuple_size_v<Members>>;
    static constexpr auto name = const_name("cairn.") + Fields::class_name + io_name("Like", "");
    static inline PythonClass python_class{Fields::class_name.text};

    static bool matches(nb::handle) { return true; }
    static T from(nb::handle value) {
        return std::apply([](auto... items) { return T{items...}; }, Convert<Items>::from(value));
    }
    static nb::object to(const T& value) { return std::apply(python_class.get(), Fields{value}.members()); }
};

template <class T, class Fields>
struct Enum {
    static constexpr auto name = const_name("cairn.") + Fields::class_name + Fields::alternative;
    static inline PythonClass python_class{Fields::class_name.text};

    static bool matches(nb::handle) { return true; }
    static T from(nb::handle value) { return T(python_class.index_of(value)); }
    static nb::object to(T value) { return python_class.member(std::size_t(value)); }
};

/// A class that nanobind wraps, as a member of a record.
template <class T>
struct Wrapped : Native<T> {
    static constexpr auto name = const_name<T>();
    static T from(nb::handle value) {
        if (nb::isinstance<T>(value) && nb::inst_ready(value)) return nb::cast<T>(value);
        throw Mismatch(Mismatch::Type, nb::type_name(nb::type<T>()).c_str(), value);
    }
};

}  // namespace cairn::python

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists.
#define CAIRN_STRUCT(Kind, Type, ...)                             \
    struct Type##Fields : Type {                                  \
        static constexpr auto class_name = const_name(#Type);     \
        static constexpr const char* member_names = #__VA_ARGS__; \
        auto members() { return std::tie(__VA_ARGS__); }          \
    };                                                            \
    template <>                                                   \
    struct Convert<Type> : Kind<Type, Type##Fields> {}

/// `Plain` is the built-in type whose values may stand for the members.
#define CAIRN_ENUM(Type, Plain)                                        \
    struct Type##Fields {                                              \
        static constexpr auto class_name = const_name(#Type);          \
        static constexpr auto alternative = io_name(" | " #Plain, ""); \
    };                                                                 \
    template <>                                                        \
    struct Convert<Type> : Enum<Type, Type##Fields> {}
// NOLINTEND(bugprone-macro-parentheses)
