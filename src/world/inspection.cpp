#include "world/inspection.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "world/checks.hpp"
#include "world/continuum_reads.hpp"
#include "world/controller_digests.hpp"
#include "world/deformable_reads.hpp"
#include "world/device_array.hpp"
#include "world/schedule.hpp"
#include "world/simulation.hpp"

namespace cairn::core {
namespace {

Pass inspection_pass() {
    Pass pass;
    pass.stage(inspection_stage);
    return pass;
}

std::vector<u32> read_counters(Device& device, const State& state) {
    return items_of<u32>(*request_counters(device, state.counters));
}

/// Queues a kernel that reports on the ids in `staged`, and a read of its reports, for each chunk of them.
template <class Report, class MakeKernel>
Parcels request_reports(Device& device, std::span<const u32> ids, Span<u32> staged, Span<Report> reports,
                        u32 chunk, MakeKernel make_kernel) {
    Parcels parcels;
    for (std::size_t first = 0; first < ids.size(); first += chunk) {
        const auto count = u32(std::min<std::size_t>(chunk, ids.size() - first));
        upload(device, staged, 0, ids.subspan(first, count));
        Pass pass = inspection_pass();
        pass.for_each(count, make_kernel(count));
        device.run(pass);
        parcels.push_back(device.read(reports.data, 0, count * sizeof(Report)));
    }
    return parcels;
}

/// Runs a kernel that fills `selected`, and then one that reports on it, a chunk at a time.
template <class Report, class Select, class MakeKernel>
std::vector<Report> select_and_report(Device& device, const State& state, const Select& select,
                                      Span<Report> reports, u32 chunk, MakeKernel make_kernel) {
    Pass selection = inspection_pass();
    selection.for_each(1, ClearCounters{state.counters, counter::selected, 1});
    selection.for_each(state.pairs.pool.capacity, select);
    device.run(selection);

    const u32 total = read_counters(device, state)[counter::selected];
    std::vector<Report> all;
    all.reserve(total);
    for (u32 first = 0; first < total; first += chunk) {
        const u32 count = min(chunk, total - first);
        Pass pass = inspection_pass();
        pass.for_each(count, make_kernel(first, count));
        device.run(pass);
        std::ranges::copy(download(device, reports, count), std::back_inserter(all));
    }
    return all;
}

Contact contact_of(const ContactReport& report, const Registry& registry) {
    Contact contact = {
        .body_a = registry.handle_of(registry.collider(report.collider_a).body),
        .body_b = registry.handle_of(registry.collider(report.collider_b).body),
        .collider_a = registry.collider_handle(report.collider_a),
        .collider_b = registry.collider_handle(report.collider_b),
        .normal = to_public(report.normal),
        .normal_force = report.normal_force,
        .friction_force = to_public(report.friction_force),
    };
    for (const PointReport& point : std::span(report.points, report.point_count))
        contact.points.push_back({to_public(point.position), point.separation});
    return contact;
}

}  // namespace

Parcels request_states(Simulation& simulation, const Arrays& arrays, std::span<const u32> ids) {
    const Staging& staging = arrays.staging;
    return request_reports(
        simulation.device(), ids, staging.report_ids, staging.reports, staging.chunk, [&](u32 count) {
            return ReportBodies{staging.report_ids, count, arrays.state.bodies, staging.reports};
        });
}

std::vector<BodyState> receive_states(Parcels parcels, std::size_t count) {
    std::vector<BodyState> states;
    states.reserve(count);
    for (std::unique_ptr<Readback>& parcel : parcels) {
        for (const BodyReport& report : items_of<BodyReport>(*std::exchange(parcel, nullptr))) {
            states.push_back({{to_public(report.position), to_public(report.rotation)},
                              {to_public(report.linear), to_public(report.angular)},
                              counts_as_awake(report.flags),
                              has(report.flags, body_flag::enabled)});
        }
    }
    return states;
}

std::vector<BodyState> read_states(Simulation& simulation, std::span<const u32> ids) {
    return receive_states(request_states(simulation, simulation.settle(), ids), ids.size());
}

Parcels request_joint_states(Simulation& simulation, const Arrays& arrays, std::span<const u32> ids) {
    const Staging& staging = arrays.staging;
    return request_reports(simulation.device(), ids, staging.report_ids, staging.joint_reports,
                           staging.joint_chunk, [&](u32 count) {
                               return ReportJoints{staging.report_ids, count, arrays.state.bodies,
                                                   arrays.state.joints, staging.joint_reports};
                           });
}

std::vector<JointState> receive_joint_states(Simulation& simulation, Parcels parcels,
                                             std::span<const u32> ids) {
    std::vector<JointState> states;
    states.reserve(ids.size());
    for (std::unique_ptr<Readback>& parcel : parcels) {
        for (const JointReport& report : items_of<JointReport>(*std::exchange(parcel, nullptr)))
            states.push_back(state_of(simulation.joints().model(ids[states.size()]), report));
    }
    return states;
}

std::vector<JointState> read_joint_states(Simulation& simulation, std::span<const u32> ids) {
    return receive_joint_states(simulation, request_joint_states(simulation, simulation.settle(), ids), ids);
}

std::vector<float> read_articulation(Simulation& simulation, u32 id, LinkReading reading, u32 link) {
    const State& state = simulation.settle().state;
    const ArticulationRegistry::Entry& entry = simulation.articulations()[id];
    const std::size_t columns = entry.dofs.columns;
    const auto [items, each] = reading == LinkReading::States
                                   ? std::pair<std::size_t, u32>(entry.dofs.rows, 3)
                               : reading == LinkReading::Jacobian ? std::pair(columns, 6u)
                                                                  : std::pair(columns * columns, 1u);
    if (items == 0) return {};
    DeviceArray<u32> report(simulation.host().device(), "an articulation's report");
    Pass pass = inspection_pass();
    pass.for_each(u32(items), ReportArticulation{{state.bodies, state.joints},
                                                 entry.address(),
                                                 reading,
                                                 link,
                                                 u32(items),
                                                 report.reserve(items * each)});
    simulation.device().run(pass);
    return items_of<float>(*report.request(0, items * each));
}

std::vector<Contact> read_contacts(Simulation& simulation, u32 body) {
    const Arrays& arrays = simulation.settle();
    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    // Between steps, this list and the one below are free.
    const List selected = {state.contacts.doubtful.items, state.counters, counter::selected};
    std::vector<ContactReport> reports = select_and_report(
        simulation.device(), state, SelectContacts{state.colliders, state.contacts, selected, body},
        staging.contact_reports, staging.contact_chunk, [&](u32 first, u32 count) {
            return ReportContacts{selected,     first,          count,
                                  state.bodies, state.contacts, staging.contact_reports};
        });

    const Registry& registry = simulation.registry();
    std::ranges::sort(reports, {}, [&](const ContactReport& c) {
        return std::tuple(registry.collider(c.collider_a).body, registry.collider(c.collider_b).body,
                          c.collider_a, c.collider_b, c.part);
    });
    std::vector<Contact> contacts;
    contacts.reserve(reports.size());
    for (const ContactReport& report : reports) contacts.push_back(contact_of(report, registry));
    return contacts;
}

std::vector<EventRecord> read_touching_pairs(Simulation& simulation) {
    const Arrays& arrays = simulation.settle();
    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    if (state.events.capacity == 0) return {};
    const List selected = {state.pairs.lost.items, state.counters, counter::selected};
    return select_and_report(
        simulation.device(), state, SelectTouchingPairs{state.pairs, selected}, staging.pair_reports,
        staging.contact_chunk, [&](u32 first, u32 count) {
            return ReportPairs{
                selected, first, count, state.bodies, state.colliders, state.pairs, staging.pair_reports};
        });
}

EventBatch logged_events(std::span<const u32> counters, std::span<const EventRecord> records) {
    const std::uint64_t origin = wide_counter(counters, counter::steps) - counters[counter::steps_begun];
    EventBatch batch;
    for (const EventRecord& record : records) batch.events.push_back({origin + record.step, record});
    if (counters[counter::last_lost_step] != 0)
        batch.lost = {origin + ~counters[counter::first_lost_step],
                      origin + counters[counter::last_lost_step]};
    return batch;
}

LogParcels request_event_log(Simulation& simulation, const Arrays& arrays, u32 expected) {
    const State& state = arrays.state;
    Device& device = simulation.device();
    const u32 count = min(expected, state.events.capacity);
    return {request_counters(device, state.counters),
            count == 0 ? nullptr : device.read(state.events.records.data, 0, count * sizeof(EventRecord))};
}

EventBatch take_event_log(Simulation& simulation) {
    return take_event_log(simulation, request_event_log(simulation, simulation.settle(), 0));
}

EventBatch take_event_log(Simulation& simulation, const LogParcels& parcels) {
    const State& state = simulation.settle().state;
    Device& device = simulation.device();
    const std::vector<u32> counters = items_of<u32>(*parcels.counters);
    const u32 count = min(counters[counter::events], state.events.capacity);
    std::vector<EventRecord> records;
    if (parcels.first_records) records = items_of<EventRecord>(*parcels.first_records);
    if (records.size() < count) records = download(device, state.events.records, count);
    EventBatch batch = logged_events(counters, std::span(records).first(count));

    Pass pass = inspection_pass();
    pass.for_each(4, ClearCounters{state.counters, counter::steps_begun, 4});
    device.run(pass);
    return batch;
}

void digest_state(Pass& pass, const State& state) {
    pass.for_each(2, ClearCounters{state.counters, counter::digest, 2});
    pass.for_each(state.body_capacity, DigestBodies{state.bodies, state.colliders});
    pass.for_each(state.contacts.pool.capacity, DigestContacts{state.contacts});
    if (state.events.capacity != 0)
        pass.for_each(state.pairs.pool.capacity, DigestTouchingPairs{state.pairs});
    if (state.joint_capacity != 0)
        pass.for_each(state.joint_capacity, DigestJoints{state.counters, state.joints});
    if (state.vehicles.capacity != 0)
        pass.for_each(state.vehicles.capacity, DigestVehicles{state.counters, state.vehicles});
    if (state.characters.capacity != 0)
        pass.for_each(state.characters.capacity, DigestCharacters{state.counters, state.characters});
    if (state.deformables.capacity != 0) digest_deformables(pass, state);
    if (state.continuum.mote_capacity + state.continuum.cell_capacity != 0) digest_continuum(pass, state);
}

void tally_awake(Pass& pass, const State& state) {
    pass.for_each(1, ClearCounters{state.counters, counter::awake_tally, 1});
    pass.for_each(state.body_capacity, TallyAwake{state.bodies});
}

std::uint64_t read_hash(Simulation& simulation) {
    const State& state = simulation.settle().state;
    Pass pass = inspection_pass();
    digest_state(pass, state);
    simulation.device().run(pass);
    const std::vector<u32> counters = read_counters(simulation.device(), state);
    return wide_counter(counters, counter::digest);
}

Stats read_stats(Simulation& simulation) {
    const State& state = simulation.settle().state;
    Pass pass = inspection_pass();
    tally_awake(pass, state);
    simulation.device().run(pass);
    const std::vector<u32> counters = read_counters(simulation.device(), state);

    u32 colors = 0, braced = 0;
    for (u32 color = 0; color < color_count; ++color) {
        const bool on_links = has(counters[counter::shared_colors], 1u << color);
        colors += on_links || color_size(counters, color) + braced_size(counters, color) != 0 ? 1 : 0;
        braced += braced_size(counters, color);
    }
    return {
        .steps = wide_counter(counters, counter::steps),
        .bodies = simulation.registry().body_count(),
        .awake_bodies = counters[counter::awake_tally],
        .colliders = simulation.registry().collider_ids().in_use(),
        .joints = simulation.joints().ids().in_use(),
        .pairs = counters[counter::pair_slots] - counters[counter::free_pairs],
        .contacts = counters[counter::contact_slots] - counters[counter::free_contacts],
        .colors = colors,
        .split_contacts = color_size(counters, counter::contact_buckets, split_color),
        .braced = braced,
        .repeated_steps = simulation.host().progress().repeated,
        .memory_bytes = simulation.host().storage().bytes(),
        .stages = simulation.host().mean_stage_times(),
        .diverged = Fault(counters[counter::failure]) == Fault::NotFinite,
    };
}

}  // namespace cairn::core
