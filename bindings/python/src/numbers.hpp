/// Copies between NumPy's arrays and C++'s vectors.
#pragma once

#include <nanobind/ndarray.h>

#include <cairn/math.hpp>
#include <memory>
#include <span>

#include "convert.hpp"

namespace cairn::python {

/// Whatever NumPy can make an array of, in row-major order.
template <class T>
struct Numbers {
    std::vector<T> values{};
    std::vector<std::size_t> shape{};
};

template <class T>
struct Convert<Numbers<T>> {
    static constexpr auto name = const_name("numpy.typing.ArrayLike");
    static bool matches(nb::handle) { return true; }
    static Numbers<T> from(nb::handle value) {
        const nb::object checked = nb::module_::import_("cairn._numbers").attr("dense")(value, dtype_name());
        const auto array = nb::cast<nb::ndarray<const T, nb::c_contig, nb::device::cpu>>(checked, false);
        return {.values = {array.data(), array.data() + array.size()},
                .shape = {array.shape_ptr(), array.shape_ptr() + array.ndim()}};
    }

private:
    static std::string dtype_name() {
        return (std::floating_point<T> ? "float" : "uint") + std::to_string(8 * sizeof(T));
    }
};

/// Throws unless the numbers have the shape (n, 3).
std::vector<Vec3> points_of(const Numbers<float>& numbers, const char* name);

template <class T>
using NumpyArray = nb::ndarray<nb::numpy, T>;

template <class T>
struct Convert<NumpyArray<T>> : Native<NumpyArray<T>> {
    static constexpr auto name =
        const_name("numpy.typing.NDArray[numpy.") + nb::detail::dtype_traits<T>::name + const_name("]");
};

/// Makes an array of T that takes over the items, each of which is one or more T.
template <class T, class Item>
NumpyArray<T> to_numpy(std::vector<Item> items, std::initializer_list<std::size_t> shape) {
    auto kept = std::make_unique<std::vector<Item>>(std::move(items));
    const nb::capsule owner(kept.get(), [](void* p) noexcept { delete static_cast<std::vector<Item>*>(p); });
    return NumpyArray<T>(kept.release()->data(), shape, owner);
}

inline NumpyArray<float> to_numpy(std::span<const Vec3> points) {
    return to_numpy<float>(std::vector(points.begin(), points.end()), {points.size(), 3});
}

}  // namespace cairn::python
