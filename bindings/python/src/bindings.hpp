#pragma once

#include "guarded.hpp"
#include "records.hpp"

namespace cairn::python {

using WorldClass = nb::class_<Guarded<World>>;

void bind_geometry(nb::module_& module);
void bind_world(WorldClass& world);
void bind_edits(WorldClass& world);
void bind_articulations(WorldClass& world);
void bind_controllers(nb::module_& module, WorldClass& world);
void bind_destruction(WorldClass& world);
void bind_continuum(nb::module_& module, WorldClass& world);
void bind_deformables(nb::module_& module, WorldClass& world);
void bind_decomposition(nb::module_& module);
void bind_queries(nb::module_& module);
void bind_snapshots(nb::module_& module, WorldClass& world);
void bind_publishing(WorldClass& world);
void bind_publishing(nb::class_<Guarded<Ensemble>>& ensemble);
void bind_ensemble(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_scene_descs(nb::module_& module);
void bind_scenes(nb::module_& module);
void bind_gltf(nb::module_& module);
void bind_usd_export(nb::module_& module);

/// For worlds and ensembles.
template <class T>
void bind_checkpoints(nb::class_<Guarded<T>>& type) {
    static constexpr const char* foreign = "The checkpoint belongs to another world or ensemble";
    type.def(
            "checkpoint",
            [](const Guarded<T>& self) { return self.derive([](const T& it) { return it.checkpoint(); }); },
            "Copies the state within the device.")
        .def(
            "checkpoint_into",
            [](const Guarded<T>& self, Guarded<Checkpoint>& checkpoint) {
                self.read([&](const T& it) { it.checkpoint_into(self.relative(checkpoint, foreign)); });
            },
            "checkpoint"_a, "The same, into the memory of an earlier checkpoint.")
        .def(
            "restore",
            [](Guarded<T>& self, const Guarded<Checkpoint>& checkpoint) {
                self.edit([&](T& it) { it.restore(self.relative(checkpoint, foreign)); });
            },
            "checkpoint"_a, "Goes back to a checkpoint of its own.");
}

/// Makes the record from keywords, as its class does.
template <class T>
T from_keywords(const nb::kwargs& fields) {
    return Convert<T>::from(Convert<T>::python_class.get()(**fields));
}

}  // namespace cairn::python
