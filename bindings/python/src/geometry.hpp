/// What the classes of immutable geometry have in common.
#pragma once

#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

template <class T>
nb::class_<T> geometry_class(nb::module_& module, const char* name, const char* doc) {
    return nb::class_<T>(module, name, doc)
        .def("__copy__", [](const T& self) { return self; })
        .def(
            "__deepcopy__", [](const T& self, nb::handle) { return self; }, "memo"_a);
}

/// Throws unless the indices are flat, or have a row of so many corners for each element.
std::span<const std::uint32_t> elements_of(const Numbers<std::uint32_t>& indices, std::size_t corners,
                                           const std::string& name);

/// A `__reduce__` by the functions `pack_KIND` and `unpack_KIND` of _pickles.py.
nb::tuple reduce_by_snapshot(nb::handle self, const std::string& kind);

}  // namespace cairn::python
