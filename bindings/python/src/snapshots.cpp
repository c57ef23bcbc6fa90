/// Checkpoints, snapshots, recordings and replays.
#include <nanobind/stl/filesystem.h>

#include "bindings.hpp"

namespace cairn::python {

CAIRN_STRUCT(Record, Divergence, step, last_agreed, recorded_hash, replayed_hash);

namespace {

using Path = std::filesystem::path;

template <class T>
nb::bytes bytes_of(const T& self) {
    const std::vector<std::byte> bytes = without_gil([&] { return self.bytes(); });
    return nb::bytes(bytes.data(), bytes.size());
}

template <class T>
T from_bytes(const nb::bytes& data) {
    const std::span bytes(static_cast<const std::byte*>(data.data()), data.size());
    return without_gil([&] { return T::from_bytes(bytes); });
}

/// What snapshots and recordings have in common.
template <class T>
nb::class_<T> file_class(nb::module_& module, const char* name, const char* doc) {
    nb::class_<T> type(module, name, doc);
    type.attr("FORMAT_VERSION") = T::format_version;
    return type
        .def_static(
            "load", [](const Path& path) { return without_gil([&] { return T::load(path); }); }, "path"_a,
            "Raises `InvalidFileError`, with the reason, unless all of the file is sound.")
        .def_static("from_bytes", from_bytes<T>, "data"_a, "The same, from what `bytes()` makes of one.")
        .def_static("recognizes", &T::recognizes, "path"_a,
                    "Whether the file begins as one of these does. It may still be damaged.")
        .def(
            "save", [](const T& self, const Path& path) { without_gil([&] { self.save(path); }); }, "path"_a,
            "Replaces the file in one move.")
        .def_prop_ro("steps", &T::steps, "How many steps it holds, or had been taken when it was made.")
        .def("__bytes__", bytes_of<T>)
        .def("__getstate__", bytes_of<T>)
        .def(
            "__setstate__", [](T* self, const nb::bytes& data) { new (self) T(from_bytes<T>(data)); },
            "data"_a)
        .def("__copy__", [](const T& self) { return self; })
        .def(
            "__deepcopy__", [](const T& self, nb::handle) { return self; }, "memo"_a);
}

void bind_snapshot(nb::module_& module) {
    file_class<Snapshot>(
        module, "Snapshot",
        "The whole state of a world or an ensemble, on the host. It is immutable, belongs to no "
        "device, and can be pickled.")
        .def_prop_ro("memory_bytes", &Snapshot::memory_bytes, "Without the geometry, which it shares.")
        .def_prop_ro("is_ensemble", &Snapshot::is_ensemble, "Whether an ensemble made it.")
        .def_prop_ro("world_count", &Snapshot::world_count, "1, unless an ensemble made it.")
        .def("world", &Snapshot::world, "index"_a,
             "One of an ensemble's worlds, as a snapshot of a lone world.")
        .def("hash", &Snapshot::hash, "`World.hash`, or for an ensemble the `combined_hash` of its worlds'.")
        .def_prop_ro(
            "notes", [](const Snapshot& self) { return text_of(self.notes()); },
            "Free text of the application's, which is saved with it.")
        .def("with_notes", &Snapshot::with_notes, "notes"_a, "A copy with these notes.")
        .def("__repr__", [](const Snapshot& self) {
            const nb::str what =
                self.is_ensemble() ? nb::str("{} worlds").format(self.world_count()) : nb::str("a world");
            return nb::str("<cairn.Snapshot of {} at step {}>").format(what, self.steps());
        });
    module.def(
        "combined_hash", [](const std::vector<std::uint64_t>& hashes) { return combined_hash(hashes); },
        "hashes"_a, "One digest of many worlds' hashes, in their order.");
}

void bind_recording(nb::module_& module) {
    file_class<Recording>(module, "Recording",
                          "A snapshot and the calls that followed it. It is immutable, and can be pickled.")
        .def_prop_ro("start", &Recording::start, "The world when the recording began.")
        .def_prop_ro("device", &Recording::device, "The kind of device whose hashes it holds.")
        .def("__repr__", [](const Recording& self) {
            return nb::str("<cairn.Recording of {} steps>").format(self.steps());
        });

    using Self = Guarded<Replay>;
    nb::class_<Self>(module, "Replay", "Runs a recording in a world of its own.")
        .def(
            "__init__",
            [](Self* self, const Recording& recording, const DeviceOptions& device,
               const std::optional<MemoryOptions>& memory) {
                new (self) Guarded(
                    without_gil([&] { return Replay(recording, device, memory.value_or(MemoryOptions{})); }));
            },
            "recording"_a, nb::kw_only(), "device"_a = "auto", "memory"_a = nb::none())
        .def("step", guarded(&Replay::step),
             "Makes the calls up to the next step, and that step. Returns False once there are no more.")
        .def("run", guarded(&Replay::run), "Steps to the end or to the first divergence, which it returns.")
        .def_prop_ro(
            "world",
            [](const Self& self) {
                return Guarded<World>(*self.read([](const Replay& it) { return &it.world(); }), self);
            },
            "To read, query or snapshot between steps. Its handles are its own: see `World.bodies`.")
        .def_prop_ro("divergence", guarded(&Replay::divergence), "The first so far, if there is one.")
        .def_prop_ro("steps_replayed", guarded(&Replay::steps_replayed), "So far.")
        .def_prop_ro("hashes_checked", guarded(&Replay::hashes_checked), "So far.")
        .def_prop_ro("is_comparable", guarded(&Replay::is_comparable),
                     "False if just one of the two devices is WebGPU, whose bits are its own.");
}

void bind_saving(WorldClass& world) {
    using Self = Guarded<World>;
    world
        .def(
            "__init__",
            [](Self* self, const Snapshot& snapshot, const DeviceOptions& device,
               const std::optional<MemoryOptions>& memory) {
                new (self) Guarded(
                    without_gil([&] { return World(snapshot, device, memory.value_or(MemoryOptions{})); }));
            },
            "snapshot"_a, nb::kw_only(), "device"_a = "auto", "memory"_a = nb::none(),
            "Resumes a snapshot. If that was made in this process, its world's handles work here too.")
        .def("snapshot", guarded(&World::snapshot),
             "Everything that later steps and reads depend on. It waits.")
        .def("restore", overload<const Snapshot&>(&World::restore), "snapshot"_a,
             "Becomes the snapshot's world, with its handles. The device and the `MemoryOptions` stay.")
        .def(
            "start_recording",
            [](Self& self, std::uint32_t hash_every) {
                self.edit([&](World& it) { it.start_recording({.hash_every = hash_every}); });
            },
            nb::kw_only(), "hash_every"_a = RecordingOptions{}.hash_every,
            "Keeps a snapshot, every call that changes the world, and a hash after every so many steps.")
        .def("stop_recording", guarded(&World::stop_recording), "Returns what was recorded.")
        .def_prop_ro("is_recording", guarded(&World::is_recording), "Whether calls are being recorded.");
    bind_checkpoints(world);
}

}  // namespace

void bind_snapshots(nb::module_& module, WorldClass& world) {
    nb::class_<Guarded<Checkpoint>>(
        module, "Checkpoint", "A state that stays on the device, for the world or ensemble that made it.")
        .def_prop_ro("steps", guarded(&Checkpoint::steps), "The steps that had been taken.")
        .def_prop_ro("memory_bytes", guarded(&Checkpoint::memory_bytes), "The device memory that it holds.");
    bind_snapshot(module);
    bind_recording(module);
    bind_saving(world);
}

}  // namespace cairn::python
