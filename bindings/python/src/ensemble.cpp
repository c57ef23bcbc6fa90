/// The compiled halves of `Ensemble` and `RaySensor`. The package's classes add the shared arrays and their
/// streams.
#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

CAIRN_ENUM(Failure, int);
CAIRN_ENUM(Field, str);
CAIRN_STRUCT(Record, WorldStatus, steps, resets, paused, active, failure, needed, has_events);
CAIRN_STRUCT(Record, EnsembleStats, steps, worlds, active_worlds, paused_worlds, failed_worlds, bodies,
             awake_bodies, joints, pairs, contacts, repeated_steps, memory_bytes, stages);
CAIRN_STRUCT(Record, EnsembleOptions, device, pairs, contacts, events, bodies, joints, dofs, grow, max_bytes);

namespace {

using EnsembleSelf = Guarded<Ensemble>;
using EnsembleClass = nb::class_<EnsembleSelf>;
using WorldIndices = std::span<const std::uint32_t>;
using OneOrMany = std::variant<std::vector<std::uint32_t>, std::uint32_t>;

WorldIndices indices_of(const OneOrMany& worlds) {
    if (const auto* one = std::get_if<std::uint32_t>(&worlds)) return {one, 1};
    return std::get<std::vector<std::uint32_t>>(worlds);
}

auto for_worlds(void (Ensemble::*method)(WorldIndices)) {
    return [method](EnsembleSelf& self, const OneOrMany& worlds) {
        self.edit([&](Ensemble& it) { (it.*method)(indices_of(worlds)); });
    };
}

/// A CUDA stream's handle, which Python holds as an integer.
auto for_stream(void (Ensemble::*method)(void*)) {
    return [method](EnsembleSelf& self, const nb::int_& handle) {
        void* stream = PyLong_AsVoidPtr(handle.ptr());
        if (PyErr_Occurred()) throw nb::python_error();
        self.edit([&](Ensemble& it) { (it.*method)(stream); });
    };
}

nb::object memory_of(const nb::object& tensor, const void* data, const std::vector<std::size_t>& shape,
                     const char* dtype, bool writable) {
    return nb::module_::import_("cairn._dlpack")
        .attr("Memory")(tensor, reinterpret_cast<std::uintptr_t>(data), nb::tuple(to_python(shape)), dtype,
                        writable);
}

template <class... Access>
nb::object tensor_of(const ArrayView& view, const nb::capsule& owner) {
    const bool cuda = view.device == DeviceKind::Cuda;
    return nb::ndarray<nb::array_api, Access...>(
               view.data, view.shape.size(), view.shape.data(), owner, nullptr,
               view.integers ? nb::dtype<std::int32_t>() : nb::dtype<float>(),
               cuda ? nb::device::cuda::value : nb::device::cpu::value, cuda ? view.gpu : 0)
        .cast(nb::rv_policy::reference);
}

/// The view is guarded because the last one frees the memory, which uses the device.
nb::object share(Guarded<ArrayView> guarded_view) {
    const ArrayView& view = *guarded_view.shared();
    const nb::capsule owner(new Guarded(std::move(guarded_view)),
                            [](void* kept) noexcept { delete static_cast<Guarded<ArrayView>*>(kept); });
    // Of the frameworks, only NumPy can keep an array read-only, and others may refuse one that says it is.
    const bool read_only = !view.writable && view.device == DeviceKind::Cpu;
    const nb::object tensor = view.device == DeviceKind::WebGpu ? nb::none()
                              : read_only                       ? tensor_of<nb::ro>(view, owner)
                                                                : tensor_of<>(view, owner);
    return memory_of(tensor, view.data, view.shape, view.integers ? "int32" : "float32", view.writable);
}

nb::object borrow(const nb::capsule& capsule) {
    nb::ndarray<nb::array_api, nb::ro, nb::c_contig> array;
    if (!nb::try_cast(capsule, array, false)) {
        throw Error(ErrorCode::InvalidArgument,
                    "An array on the device must be dense and in row-major order");
    }
    const char* dtype = array.dtype() == nb::dtype<float>()          ? "float32"
                        : array.dtype() == nb::dtype<std::int32_t>() ? "int32"
                                                                     : "another type";
    return memory_of(array.cast(nb::rv_policy::reference), array.data(),
                     {array.shape_ptr(), array.shape_ptr() + array.ndim()}, dtype, false);
}

void bind_arrays(EnsembleClass& ensemble) {
    using HostArray = nb::ndarray<nb::c_contig, nb::device::cpu>;
    using ConstHostArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;
    ensemble
        .def(
            "_share",
            [](EnsembleSelf& self, Field field) {
                return share(Guarded(self.edit([&](Ensemble& it) { return it.array(field); }), self.turn()));
            },
            "field"_a)
        .def(
            "_read",
            [](EnsembleSelf& self, Field field, const HostArray& to) {
                self.edit([&](Ensemble& it) {
                    it.read(field, {static_cast<std::byte*>(to.data()), to.nbytes()});
                });
            },
            "field"_a, "to"_a.noconvert())
        .def(
            "_write",
            [](EnsembleSelf& self, Field field, const ConstHostArray& from) {
                const std::span bytes(static_cast<const std::byte*>(from.data()), from.nbytes());
                self.edit([&](Ensemble& it) { it.write(field, bytes); });
            },
            "field"_a, "source"_a.noconvert())
        .def("_follow", for_stream(&Ensemble::follow), "stream"_a)
        .def("_lead", for_stream(&Ensemble::lead), "stream"_a)
        .def(
            "_order_streams",
            [](EnsembleSelf& self, const nb::object& streams) {
                const std::shared_ptr<Ensemble>& it = self.shared();
                self.turn()->order_streams({.streams = streams,
                                            .follow = [it](void* stream) { it->follow(stream); },
                                            .lead = [it](void* stream) { it->lead(stream); }});
            },
            "streams"_a);
}

void bind_constructors(EnsembleClass& ensemble) {
    ensemble
        .def(
            "__init__",
            [](EnsembleSelf* self, const Guarded<World>& prototype, std::uint32_t count,
               const EnsembleOptions& options) {
                new (self)
                    Guarded(prototype.read([&](const World& it) { return Ensemble(it, count, options); }));
            },
            "prototype"_a, "count"_a, "options"_a)
        .def(
            "__init__",
            [](EnsembleSelf* self, const Snapshot& snapshot, std::optional<std::uint32_t> count,
               const EnsembleOptions& options) {
                new (self) Guarded(without_gil([&] {
                    return count ? Ensemble(snapshot, *count, options) : Ensemble(snapshot, options);
                }));
            },
            "prototype"_a, "count"_a.none(), "options"_a);
}

void bind_ensemble_running(EnsembleClass& ensemble) {
    ensemble.def("__len__", guarded(&Ensemble::size))
        .def_prop_ro("device", guarded(&Ensemble::device), "What it runs on.")
        .def(
            "world",
            [](const EnsembleSelf& self, std::uint32_t index) {
                return self.derive([&](const Ensemble& it) { return it.world(index); });
            },
            "index"_a, "One of the worlds, to edit, read, query, save or restore. It cannot step by itself.")
        .def(
            "step",
            [](EnsembleSelf& self, float dt, std::optional<std::uint32_t> substeps) {
                self.edit([&](Ensemble& it) { substeps ? it.step(dt, *substeps) : it.step(dt); });
            },
            "dt"_a, "substeps"_a = nb::none(), "Steps each world that is neither paused nor failed.")
        .def("flush", guarded(&Ensemble::flush),
             "Sends the worlds' edits, takes in what was written to the arrays, and brings the arrays up to "
             "date. Steps and resets do so too. It does not wait.")
        .def("wait", guarded(&Ensemble::wait), "Flushes, and returns when the device has finished.")
        .def("pause", for_worlds(&Ensemble::pause), "worlds"_a,
             "Steps pass over them until they are resumed.")
        .def("resume", for_worlds(&Ensemble::resume), "worlds"_a, "Undoes `pause`.")
        .def("wake", for_worlds(&Ensemble::wake), "worlds"_a, "Wakes all of their bodies.")
        .def("reset", for_worlds(&Ensemble::reset), "worlds"_a,
             "Takes them back to their start, which is at first the prototype. Paused ones stay paused.")
        .def("mark_start", for_worlds(&Ensemble::mark_start), "worlds"_a,
             "Makes their present state their start.")
        .def(
            "copy",
            [](EnsembleSelf& self, std::uint32_t source, const OneOrMany& to) {
                self.edit([&](Ensemble& it) { it.copy(source, indices_of(to)); });
            },
            "source"_a, "to"_a, "Gives them the contents, settings and state of another. Their starts stay.")
        .def("reset_masked", guarded(&Ensemble::reset_masked),
             "Resets the worlds that `reset_mask` chooses, and clears it. Nothing comes to the host.")
        .def("status", guarded(&Ensemble::status), "world"_a, "Of one world. It waits.")
        .def("statuses", guarded(&Ensemble::statuses), "Of all worlds, in one trip to the device.")
        .def("hashes", guarded(&Ensemble::hashes), "Each world's `World.hash`.")
        .def("stats", guarded(&Ensemble::stats), "Counts of what it holds and does.")
        .def("set_profiling", guarded(&Ensemble::set_profiling), "on"_a,
             "Times each stage of later steps, for `EnsembleStats.stages`.")
        .def("snapshot", guarded(&Ensemble::snapshot),
             "Of all worlds, with their statuses, forces and starts.");
}

void bind_sensor(nb::module_& module) {
    using Sensor = Guarded<RaySensor>;
    nb::class_<Sensor>(module, "RaySensor", "Use `cairn.RaySensor`, which derives from this.")
        .def(
            "__init__",
            [](Sensor* self, const EnsembleSelf& ensemble, const std::vector<Ray>& rays,
               std::optional<Body> carrier, const std::optional<QueryFilter>& filter) {
                new (self) Guarded(ensemble.derive([&](const Ensemble& it) {
                    return RaySensor(it, rays, carrier.value_or(Body{}), filter.value_or(QueryFilter{}));
                }));
            },
            "ensemble"_a, "rays"_a, "carrier"_a.none(), "filter"_a.none())
        .def("__len__", guarded(&RaySensor::size))
        .def("cast", guarded(&RaySensor::cast),
             "Flushes the ensemble, and casts the rays in every world. It does not wait for them.")
        .def("hits", guarded(&RaySensor::hits), "world"_a, "One world's hits in the last cast. It waits.")
        .def("_share",
             [](const Sensor& self) {
                 return share(self.derive([](const RaySensor& it) { return it.distances(); }));
             })
        .def("_read", [](const Sensor& self) {
            std::vector<float> distances = guarded(&RaySensor::read_distances)(self);
            const std::size_t count = distances.size();
            return to_numpy<float>(std::move(distances), {count});
        });
}

}  // namespace

void bind_ensemble(nb::module_& module) {
    EnsembleClass ensemble(module, "Ensemble", "Use `cairn.Ensemble`, which derives from this.");
    bind_constructors(ensemble);
    bind_ensemble_running(ensemble);
    bind_checkpoints(ensemble);
    bind_arrays(ensemble);
    bind_publishing(ensemble);
    bind_sensor(module);
    module.def("_borrow", borrow, "capsule"_a);
}

}  // namespace cairn::python
