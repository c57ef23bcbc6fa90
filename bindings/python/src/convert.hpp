/// Carries plain values between C++ and Python, where they are dataclasses, named tuples and enums.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace cairn::python {

namespace nb = nanobind;
using namespace nb::literals;
using nb::detail::const_name;
using nb::detail::io_name;

/// A Python value that does not fit. It gathers its path, such as `colliders[0].shape`, as it unwinds.
struct Mismatch : std::exception {
    enum Kind { Type, Value };
    Mismatch(Kind what_is_wrong, const std::string& expected, nb::handle got);

    Kind kind;
    std::string complaint, record{}, path{};
};

/// A class of the package `cairn`. It is looked up at first use, since that package imports this module.
class PythonClass {
public:
    constexpr explicit PythonClass(const char* name) : name_(name) {}

    nb::handle get();
    bool has_instance(nb::handle value) { return nb::isinstance(value, get()); }
    /// The names of a dataclass's fields.
    nb::handle field(const char* names, std::size_t index);
    /// A dataclass with no field set yet.
    nb::object blank();
    /// An enum's members are in the same order in both languages.
    nb::object member(std::size_t index);
    std::size_t index_of(nb::handle member);

private:
    nb::handle members();

    const char* name_;
    nb::handle class_{}, parts_{};  // Never freed: they would outlive the interpreter.
};

bool is_sequence(nb::handle value);
/// A copy, so that no `__float__` can change it while it is read.
nb::tuple items_of(nb::handle sequence, std::optional<std::size_t> count = {});
double real_from(nb::handle value);
std::uint64_t integer_from(nb::handle value, std::uint64_t most);
std::int64_t signed_integer_from(nb::handle value, std::int64_t most);
bool flag_from(nb::handle value);
std::string text_from(nb::handle value);
/// Bytes that are not UTF-8 are replaced.
nb::str text_of(const std::string& text);

/// Each has a `name` for signatures, `from` and `to`, and `matches`, a glance that chooses among overloads.
template <class T>
struct Convert;

template <class T, template <class> class Via = Convert>
T part_from(nb::handle value, const auto& path) {
    try {
        return Via<T>::from(value);
    } catch (Mismatch& mismatch) {
        mismatch.path = path() + mismatch.path;
        throw;
    }
}

template <class T>
T item_from(const nb::tuple& items, std::size_t index) {
    return part_from<T>(items[index], [&] { return "[" + std::to_string(index) + "]"; });
}

template <class T>
nb::object to_python(const T& value) {
    return Convert<T>::to(value);
}

/// For types that nanobind converts by itself where they are a whole argument.
template <class T>
struct Native {
    static constexpr bool native = true;
    static bool matches(nb::handle) { return true; }
    static nb::object to(const T& value) { return nb::cast(value, nb::rv_policy::copy); }
};

template <std::floating_point T>
struct Convert<T> : Native<T> {
    static constexpr auto name = const_name("float");
    static T from(nb::handle value) { return T(real_from(value)); }
};

template <std::unsigned_integral T>
struct Convert<T> : Native<T> {
    static constexpr auto name = const_name("int");
    static T from(nb::handle value) { return T(integer_from(value, std::numeric_limits<T>::max())); }
};

template <std::signed_integral T>
struct Convert<T> : Native<T> {
    static constexpr auto name = const_name("int");
    static T from(nb::handle value) { return T(signed_integer_from(value, std::numeric_limits<T>::max())); }
};

template <>
struct Convert<bool> : Native<bool> {
    static constexpr auto name = const_name("bool");
    static bool from(nb::handle value) { return flag_from(value); }
};

/// As a whole argument, a `bool` would refuse NumPy's.
struct Flag {
    bool value = false;
    operator bool() const { return value; }
};

template <>
struct Convert<Flag> {
    static constexpr auto name = const_name("bool");
    static bool matches(nb::handle) { return true; }
    static Flag from(nb::handle value) { return {flag_from(value)}; }
};

template <>
struct Convert<std::string> : Native<std::string> {
    static constexpr auto name = const_name("str");
    static std::string from(nb::handle value) { return text_from(value); }
    static nb::object to(const std::string& value) { return text_of(value); }
};

template <class T>
struct Convert<std::optional<T>> {
    // nanobind itself adds that to a parameter.
    static constexpr auto name = Convert<T>::name + io_name("", " | None");
    static bool matches(nb::handle value) { return value.is_none() || Convert<T>::matches(value); }
    static std::optional<T> from(nb::handle value) {
        return value.is_none() ? std::nullopt : std::optional(Convert<T>::from(value));
    }
    static nb::object to(const std::optional<T>& value) { return value ? to_python(*value) : nb::none(); }
};

template <class T>
struct Convert<std::vector<T>> {
    static constexpr auto name =
        io_name("collections.abc.Sequence", "list") + const_name("[") + Convert<T>::name + const_name("]");
    static bool matches(nb::handle value) {
        return is_sequence(value) && (nb::len(value) == 0 || Convert<T>::matches(nb::object(value[0])));
    }
    static std::vector<T> from(nb::handle value) {
        const nb::tuple items = items_of(value);
        std::vector<T> result;
        result.reserve(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) result.push_back(item_from<T>(items, i));
        return result;
    }
    static nb::object to(const std::vector<T>& values) {
        nb::list result;
        for (const auto& value : values) result.append(to_python<T>(value));
        return result;
    }
};

template <class T, std::size_t Count>
struct Convert<std::array<T, Count>> {
    static std::array<T, Count> from(nb::handle value) {
        const nb::tuple items = items_of(value, Count);
        std::array<T, Count> result;
        for (std::size_t i = 0; i < Count; ++i) result[i] = item_from<T>(items, i);
        return result;
    }
    static nb::object to(const std::array<T, Count>& values) {
        return nb::tuple(to_python(std::vector<T>(values.begin(), values.end())));
    }
};

template <class Key, class Value>
struct Convert<std::map<Key, Value>> {
    static constexpr auto name = io_name("collections.abc.Mapping", "dict") + const_name("[") +
                                 Convert<Key>::name + const_name(", ") + Convert<Value>::name +
                                 const_name("]");
    static bool matches(nb::handle) { return true; }
    static std::map<Key, Value> from(nb::handle value) {
        if (!nb::hasattr(value, "items")) throw Mismatch(Mismatch::Type, "a mapping", value);
        std::map<Key, Value> result;
        for (nb::handle item : nb::tuple(value.attr("items")())) {
            const nb::tuple pair = items_of(item, 2);
            result[Convert<Key>::from(pair[0])] =
                part_from<Value>(pair[1], [&] { return std::string("[") + nb::repr(pair[0]).c_str() + "]"; });
        }
        return result;
    }
    static nb::object to(const std::map<Key, Value>& values) {
        nb::dict result;
        for (const auto& [key, value] : values) result[to_python(key)] = to_python(value);
        return result;
    }
};

template <class... T>
struct Convert<std::variant<T...>> {
    static constexpr auto name = nb::detail::union_name(Convert<T>::name...);
    static bool matches(nb::handle value) { return (Convert<T>::matches(value) || ...); }
    static std::variant<T...> from(nb::handle value) {
        std::variant<T...> result;
        if (((Convert<T>::matches(value) && (result = Convert<T>::from(value), true)) || ...)) return result;
        throw Mismatch(Mismatch::Type, name.text, value);
    }
    static nb::object to(const std::variant<T...>& value) {
        return std::visit([](const auto& held) { return to_python(held); }, value);
    }
};

template <class T>
concept Converted = requires {
    Convert<T>::name;
}
&&!requires { Convert<T>::native; };

/// Unlike nanobind's own casters, this one throws where a part does not fit, so as to say which.
template <class T>
struct Caster {
    using Value = T;
    template <class U>
    using Cast = nb::detail::movable_cast_t<U>;
    static constexpr auto Name = Convert<T>::name;

    bool from_python(nb::handle source, std::uint8_t, nb::detail::cleanup_list*) {
        if (!Convert<T>::matches(source)) return false;
        value = Convert<T>::from(source);
        return true;
    }
    static nb::handle from_cpp(const T& source, nb::rv_policy, nb::detail::cleanup_list*) {
        return to_python(source).release();
    }
    explicit operator T&() { return value; }
    explicit operator T&&() { return std::move(value); }

    T value{};
};

}  // namespace cairn::python

namespace nanobind::detail {

template <cairn::python::Converted T>
struct type_caster<T, enable_if_t<std::is_class_v<T>>> : cairn::python::Caster<T> {};

template <cairn::python::Converted T>
struct type_caster<T, enable_if_t<std::is_enum_v<T>>> : cairn::python::Caster<T> {};

}  // namespace nanobind::detail
