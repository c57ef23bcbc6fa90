#pragma once

#include "guarded.hpp"
#include "records.hpp"

namespace cairn::python {

using WorldClass = nb::class_<Guarded<World>>;

void bind_geometry(nb::module_& module);
void bind_world(WorldClass& world);
void bind_edits(WorldClass& world);
void bind_queries(nb::module_& module);

/// Makes the record from keywords, as its class does.
template <class T>
T from_keywords(const nb::kwargs& fields) {
    return Convert<T>::from(Convert<T>::python_class.get()(**fields));
}

}  // namespace cairn::python
