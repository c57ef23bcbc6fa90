/// What each function of the C API is made of: a guard, and macros that check and convert its arguments.
///
///     return guard([&] { OUT(body).put(OBJECT(world).add_body(VALUE(desc))); });
///
/// What stands before `.put` is evaluated first, so a null output is refused before anything has changed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "convert.hpp"

namespace cairn::c {

/// Keeps the message of the exception that is being handled, and returns its status.
cairn_status note_failure() noexcept;

template <class Call>
cairn_status guard(const Call& call) noexcept {
    try {
        call();
        return CAIRN_OK;
    } catch (...) {
        return note_failure();
    }
}

template <class T>
T* not_null(T* pointer, const char* name) {
    if (pointer == nullptr) refuse_null(name);
    return pointer;
}

template <class C>
auto& object_at(C* pointer, const char* name) {
    using Cpp = CppOf<std::remove_const_t<C>>;
    return *reinterpret_cast<std::conditional_t<std::is_const_v<C>, const Cpp, Cpp>*>(
        not_null(pointer, name));
}

template <class Cpp, class C>
Cpp converted(const C& twin, const char* name) {
    Cpp value{};
    from_c(twin, value, name);
    return value;
}

template <class C>
CppOf<C> value_of(const C& twin, const char* name) {
    return converted<CppOf<C>>(twin, name);
}

template <class C>
CppOf<C> value_of(const C* twin, const char* name) {
    return converted<CppOf<C>>(not_null(twin, name), name);
}

template <class C>
CppOf<C> value_or_default(const C* twin, const char* name) {
    return converted<CppOf<C>>(twin, name);
}

template <class C>
std::vector<CppOf<C>> values_of(const C* items, std::size_t count, const char* name) {
    std::vector<CppOf<C>> values;
    items_from_c(items, count, values, name);
    return values;
}

/// For items that need no conversion.
template <class T>
std::span<T> span_of(T* items, std::size_t count, const char* name) {
    return {count == 0 ? items : not_null(items, name), count};
}

/// A place in the caller's memory, for one value or for an array whose length the caller knows.
template <class C>
struct Place {
    C* to;

    void put(const auto& value) const {
        C twin{};
        to_c(value, twin, nullptr);
        *to = twin;
    }
    void put_each(const auto& values) const {
        C* next = to;
        for (const auto& value : values) Place{next++}.put(value);
    }
};

/// The caller's pointer to something new: an object, a struct that points to more, or an array.
template <class C>
struct NewResult {
    C** to;
    std::size_t* count = nullptr;

    template <class Cpp>
    void put(Cpp value) const {
        if constexpr (Object<Cpp>) {
            static_assert(std::is_same_v<C, typename ObjectTwin<Cpp>::C>);
            Result result(sizeof value);
            result.hold(std::move(value));
            *to = result.hand_over<C>();
        } else {
            put_each(std::span(&value, 1));
        }
    }
    void put_each(const auto& values) const {
        Result result(values.size() * sizeof(C));
        items_to_c(values, result.root<C>(), &result);
        *to = result.hand_over<C>();
        if (count != nullptr) *count = values.size();
    }
    void put_text(const std::string& text) const { put_each(std::span(text.c_str(), text.size() + 1)); }
};

template <class C>
Place<C> output(C* to) {
    return {to};
}

template <class C>
NewResult<C> output(C** to, std::size_t* count = nullptr) {
    return {to, count};
}

}  // namespace cairn::c

#define OBJECT(pointer) object_at(pointer, #pointer)
#define VALUE(twin) value_of(twin, #twin)
#define VALUE_OR_DEFAULT(pointer) value_or_default(pointer, #pointer)
#define VALUES(items, count) values_of(items, count, #items)
#define ENUM(Cpp, number) converted<Cpp>(number, #number)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type
#define OPTIONAL(Cpp, pointer) converted<std::optional<Cpp>>(pointer, #pointer)
#define SPAN(items, count) span_of(items, count, #items)
#define BYTES(pointer, size) span_of(static_cast<const std::byte*>(pointer), size, #pointer)
#define TEXT(pointer) not_null(pointer, #pointer)

#define OUT(pointer) output(not_null(pointer, #pointer))
#define OUT_ARRAY(items, count) output(SPAN(items, count).data())
#define OUT_LIST(pointer, count) output(not_null(pointer, #pointer), not_null(count, #count))
