#include <cairn/batch.hpp>

#include "bindings.hpp"

namespace cairn::python {

CAIRN_STRUCT(Handle, Lease, index, generation, batch);
CAIRN_STRUCT(Record, Budget, worlds, bytes);
CAIRN_STRUCT(Record, LeaseGroup, leases, bodies, oversized);
CAIRN_STRUCT(Record, LeaseFailure, lease, code, message);
CAIRN_STRUCT(Record, BatchStats, leases, active_leases, spare_slots, world_bytes, checkpoint_bytes,
             spare_bytes, resident_bytes, template_bytes, created, reused, evicted, growths);

namespace {

using BatchSelf = Guarded<Batch>;
using BatchClass = nb::class_<BatchSelf>;

void add_template(BatchSelf& self, const std::string& name, const Snapshot& snapshot,
                  const std::optional<MemoryOptions>& memory) {
    self.edit([&](Batch& it) { it.add_template(name, snapshot, memory.value_or(MemoryOptions{})); });
}

void bind_templates(BatchClass& batch) {
    batch
        .def(
            "add_template",
            [](BatchSelf& self, const std::string& name, const Guarded<World>& world,
               const std::optional<MemoryOptions>& memory) {
                // The world's turn ends before the batch's begins: they may be the same.
                add_template(self, name, guarded(&World::snapshot)(world), memory);
            },
            "name"_a, "world"_a, "memory"_a = nb::none(),
            "Keeps the world as it is now under a new name. Its handles name the same things in each copy.")
        .def("add_template", add_template, "name"_a, "snapshot"_a, "memory"_a = nb::none())
        .def("remove_template", guarded(&Batch::remove_template), "name"_a,
             "Also evicts its spare slots. Refused while it has leases.")
        .def("templates", guarded(&Batch::templates), "Their names, in order.");
}

void bind_leases(BatchClass& batch) {
    batch
        .def("acquire", guarded(&Batch::acquire), "name"_a, "origin"_a = nb::none(),
             "Leases an active copy of a template. It evicts spare slots as the budget demands.")
        .def("release", guarded(&Batch::release), "lease"_a,
             "Makes the slot spare. The lease, and all that came from it, then raise `StaleHandleError`.")
        .def("__contains__", guarded(&Batch::contains), "lease"_a, "Whether the lease is live.")
        .def("leases", guarded(&Batch::leases), "All of them, in order of index.")
        .def(
            "world",
            [](const BatchSelf& self, Lease lease) {
                return self.derive([&](const Batch& it) { return it.world(lease); });
            },
            "lease"_a, nb::keep_alive<0, 1>(), "The leased world, to edit, read, query, or step by itself.")
        .def("reset", guarded(&Batch::reset), "lease"_a,
             "Takes it back to its template, at the origin that the lease began with.")
        .def("set_active", guarded(&Batch::set_active), "lease"_a, "active"_a,
             "Plans and steps pass over an inactive world, which loses nothing.")
        .def("is_active", guarded(&Batch::is_active), "lease"_a, "Whether plans and steps include it.")
        .def("stream_out", guarded(&Batch::stream_out), "lease"_a,
             "Releases the lease, and returns its world.")
        .def("stream_in", guarded(&Batch::stream_in), "name"_a, "snapshot"_a,
             "Leases a slot of the template, and fills it from a snapshot of any world.");
}

void bind_batch_running(BatchClass& batch) {
    batch
        .def(
            "plan",
            [](const BatchSelf& self, std::uint32_t worlds, std::uint32_t bodies) {
                return guarded(&Batch::plan)(self, {.worlds = worlds, .bodies = bodies});
            },
            nb::kw_only(), "worlds"_a = 0, "bodies"_a = 0,
            "Splits the active leases into groups of at most so many worlds and bodies. 0 sets no limit.")
        .def("submit", guarded(&Batch::submit), "leases"_a, "dt"_a, "steps"_a = 1,
             "Queues steps for those of the worlds that are active. A GPU is not waited for.")
        .def("wait", guarded(&Batch::wait),
             "Waits for all that was submitted, and returns the failures since the last wait.")
        .def("step", guarded(&Batch::step), "dt"_a, "steps"_a = 1,
             "Submits all active worlds as one group, waits, and returns the failures.")
        .def_prop_rw("budget", guarded(&Batch::budget), guarded(&Batch::set_budget),
                     "Setting it evicts spare slots to fit.")
        .def("trim", guarded(&Batch::trim), "Evicts all spare slots.")
        .def("stats", guarded(&Batch::stats), "Counts of its slots and their memory.");
}

}  // namespace

void bind_batch(nb::module_& module) {
    BatchClass batch(
        module, "Batch",
        "Lends out worlds, each with contents, settings and an origin of its own, and keeps their "
        "memory for the next tenant.");
    batch
        .def(
            "__init__",
            [](BatchSelf* self, const DeviceOptions& device, const std::optional<Budget>& budget) {
                new (self) Guarded(without_gil([&] { return Batch({device, budget.value_or(Budget{})}); }));
            },
            nb::kw_only(), "device"_a = "auto", "budget"_a = nb::none())
        .def_prop_ro("device", guarded(&Batch::device), "What it runs on.")
        .def("__repr__", [](const BatchSelf& self) {
            return nb::str("<cairn.Batch of {} leases>").format(guarded(&Batch::stats)(self).leases);
        });
    bind_templates(batch);
    bind_leases(batch);
    bind_batch_running(batch);
}

}  // namespace cairn::python
