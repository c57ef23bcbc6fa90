/// Finds the spans in a kernel struct, by a walk over its fields at compile time. Includes no standard
/// header, as each instruction set has a copy of its own (cmake/kernels/wide.cpp.in).
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

using ByteCount = decltype(sizeof(char));

struct AnyField {
    template <class T>
    operator T() const;
};

/// The most initialisers that an aggregate takes. Each has braces of its own, so an array takes only one.
template <class Record, class... Fields>
constexpr u32 count_fields() {
    if constexpr (requires { Record{{Fields{}}..., {AnyField{}}}; }) {
        return count_fields<Record, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

template <class Record>
constexpr u32 field_count = count_fields<Record>();

/// Calls `visit` with each span, in the order in which they lie in memory.
template <class Visitor>
struct SpanWalk {
    Visitor visit;

    template <class T>
    CAIRN_INLINE void operator()(Span<T>& span) {
        visit(span);
    }

    template <class T, u32 length>
    CAIRN_INLINE void operator()(T (&array)[length]) {
        for (T& element : array) (*this)(element);
    }

    template <class T>
    CAIRN_INLINE void operator()([[maybe_unused]] T& field) {
        // Whatever holds a span is aligned like one.
        if constexpr (__is_class(T) && alignof(T) >= alignof(Span<u32>)) enter(field);
    }

private:
    template <class... Fields>
    CAIRN_INLINE void each(Fields&... fields) {
        ((*this)(fields), ...);
    }

    template <class Record>
    CAIRN_INLINE void enter(Record& record) {
        static_assert(field_count<Record> >= 1 && field_count<Record> <= 24,
                      "a struct in a kernel must be an aggregate of 1 to 24 fields");
#define CAIRN_VISIT_FIELDS(count, ...)              \
    if constexpr (field_count<Record> == (count)) { \
        auto& [__VA_ARGS__] = record;               \
        each(__VA_ARGS__);                          \
    }
        CAIRN_VISIT_FIELDS(1, a)
        CAIRN_VISIT_FIELDS(2, a, b)
        CAIRN_VISIT_FIELDS(3, a, b, c)
        CAIRN_VISIT_FIELDS(4, a, b, c, d)
        CAIRN_VISIT_FIELDS(5, a, b, c, d, e)
        CAIRN_VISIT_FIELDS(6, a, b, c, d, e, f)
        CAIRN_VISIT_FIELDS(7, a, b, c, d, e, f, g)
        CAIRN_VISIT_FIELDS(8, a, b, c, d, e, f, g, h)
        CAIRN_VISIT_FIELDS(9, a, b, c, d, e, f, g, h, i)
        CAIRN_VISIT_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
        CAIRN_VISIT_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
        CAIRN_VISIT_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
        CAIRN_VISIT_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
        CAIRN_VISIT_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
        CAIRN_VISIT_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
        CAIRN_VISIT_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
        CAIRN_VISIT_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
        CAIRN_VISIT_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
        CAIRN_VISIT_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
        CAIRN_VISIT_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
        CAIRN_VISIT_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
        CAIRN_VISIT_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
        CAIRN_VISIT_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
        CAIRN_VISIT_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef CAIRN_VISIT_FIELDS
    }
};

/// Moves each span on by its own stride, so many times.
template <class Stride>
struct MoveSpans {
    const Stride* strides;
    Stride times;

    template <class T>
    CAIRN_INLINE void operator()(Span<T>& span) {
        span.data = (T*)((const char*)span.data + ByteCount{*strides++} * times);
    }
};

/// The compiler drops the work for those spans that are not used afterwards.
template <class Kernel, class Stride>
CAIRN_INLINE void move_spans(Kernel& kernel, const Stride* strides, Stride times) {
    SpanWalk<MoveSpans<Stride>>{{strides, times}}(kernel);
}

}  // namespace cairn::core
