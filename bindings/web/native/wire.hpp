/// Arguments and results as a run of doubles. bindings/web/src/wire is the other end.
///
/// A number, truth value, enumerator or object takes one slot, and 64 bits take two. An optional value, a
/// list and a variant begin with a flag, a length and an index. Text and typed arrays have their bytes after
/// their length in bytes, padded to whole slots. A struct from JavaScript begins with a mask of the fields
/// that follow, and the others keep their defaults; one to JavaScript has them all.
#pragma once

#include <cstring>
#include <span>
#include <utility>

#include "bindings/web/native/objects.hpp"

namespace cairn::web {

class Reader {
public:
    explicit Reader(const double* slots) : next_(slots) {}

    double number() { return *next_++; }
    std::span<const std::byte> bytes();

private:
    const double* next_;
};

class Writer {
public:
    void number(double value);
    void bytes(std::span<const std::byte> bytes);

    [[nodiscard]] const double* slots() const { return slots_.data(); }

private:
    std::vector<double> slots_;
};

template <class T>
void read(Reader& in, T& value);

template <class Variant, std::size_t... index>
void read_alternative(Reader& in, Variant& value, std::index_sequence<index...> /*indices*/) {
    const auto chosen = std::size_t(in.number());
    ((chosen == index ? read(in, value.template emplace<index>()) : void()), ...);
}

template <class T>
void read(Reader& in, T& value) {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
        value = std::uint32_t(in.number());
        value |= std::uint64_t(in.number()) << 32u;
    } else if constexpr (std::is_enum_v<T>) {
        value = T(int(in.number()));
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = T(in.number());
    } else if constexpr (Object<T>) {
        if (const auto number = ObjectNumber(in.number()); number != 0) value = *kept<T>(number);
    } else if constexpr (is_a<T, Shared>) {
        value.object = kept<typename decltype(value.object)::element_type>(ObjectNumber(in.number()));
    } else if constexpr (std::is_same_v<T, std::shared_ptr<WebGpu>>) {
        if (const auto device = std::uint32_t(in.number()); device != 0) value = adopted(device);
    } else if constexpr (std::is_same_v<T, Callback>) {
        value = Callback(std::uint32_t(in.number()));
    } else if constexpr (is_a<T, Changes>) {
        value.given = std::uint32_t(Reader(in).number());
        read(in, value.values);
    } else if constexpr (is_a<T, std::optional>) {
        if (in.number() != 0) read(in, value.emplace());
    } else if constexpr (is_a<T, std::variant>) {
        read_alternative(in, value, std::make_index_sequence<std::variant_size_v<T>>());
    } else if constexpr (Packed<T>) {
        const std::span<const std::byte> bytes = in.bytes();
        value.resize(bytes.size() / sizeof(value[0]));
        if (!value.empty()) std::memcpy(static_cast<void*>(value.data()), bytes.data(), bytes.size());
    } else if constexpr (is_a<T, std::vector>) {
        value.resize(std::size_t(in.number()));
        for (auto& item : value) read(in, item);
    } else if constexpr (is_array<T>) {
        for (auto& item : value) read(in, item);
    } else if constexpr (is_a<T, std::map>) {
        for (auto count = std::size_t(in.number()); count > 0; --count) {
            std::string key;
            read(in, key);
            read(in, value[key]);
        }
    } else if constexpr (Tuple<T>) {
        for_each_field(value, [&](auto& field, const char* /*name*/) { read(in, field); });
    } else {
        auto given = std::uint32_t(in.number());
        for_each_field(value, [&](auto& field, const char* /*name*/) {
            if ((given & 1u) != 0) read(in, field);
            given >>= 1u;
        });
    }
}

template <class T>
void write(Writer& out, const T& value) {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
        out.number(std::uint32_t(value));
        out.number(std::uint32_t(value >> 32u));
    } else if constexpr (std::is_same_v<T, Bits>) {
        write(out, value.bits);
    } else if constexpr (std::is_enum_v<T>) {
        out.number(int(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        out.number(double(value));
    } else if constexpr (Object<T>) {
        if constexpr (is_a<T, std::shared_ptr>) {
            if (!value) return out.number(0);
        }
        out.number(double(keep(std::make_shared<T>(value))));
    } else if constexpr (is_a<T, Shared>) {
        out.number(double(keep(value.object)));
    } else if constexpr (std::is_same_v<T, WGPUBufferImpl*>) {
        out.number(double(reinterpret_cast<std::uintptr_t>(value)));
    } else if constexpr (is_a<T, std::optional>) {
        out.number(value ? 1 : 0);
        if (value) write(out, *value);
    } else if constexpr (is_a<T, std::variant>) {
        out.number(double(value.index()));
        std::visit([&](const auto& alternative) { write(out, alternative); }, value);
    } else if constexpr (Packed<T> || is_span<T>) {
        out.bytes(std::as_bytes(std::span(value)));
    } else if constexpr (is_a<T, std::vector>) {
        out.number(double(value.size()));
        for (const typename T::value_type& item : value) write(out, item);
    } else if constexpr (is_array<T>) {
        for (const auto& item : value) write(out, item);
    } else if constexpr (is_a<T, std::map>) {
        out.number(double(value.size()));
        for (const auto& [key, item] : value) {
            write(out, key);
            write(out, item);
        }
    } else {
        for_each_field(value, [&](const auto& field, const char* /*name*/) { write(out, field); });
    }
}

}  // namespace cairn::web
