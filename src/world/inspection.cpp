#include "world/inspection.hpp"

#include <algorithm>
#include <tuple>

#include "world/checks.hpp"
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

/// Runs a kernel that reports on the ids in `staged`, a chunk at a time, and hands each report to `take`.
template <class Report, class MakeKernel, class Take>
void report_on(Device& device, std::span<const u32> ids, Span<u32> staged, Span<Report> reports, u32 chunk,
               MakeKernel make_kernel, Take take) {
    for (std::size_t first = 0; first < ids.size(); first += chunk) {
        const auto count = u32(std::min<std::size_t>(chunk, ids.size() - first));
        upload(device, staged, 0, ids.subspan(first, count));
        Pass pass = inspection_pass();
        pass.for_each(count, make_kernel(count));
        device.run(pass);
        for (const Report& report : download(device, reports, count)) take(report);
    }
}

}  // namespace

std::vector<BodyState> read_states(Simulation& simulation, std::span<const u32> ids) {
    const Arrays& arrays = simulation.settle();
    const Staging& staging = arrays.staging;
    std::vector<BodyState> states;
    states.reserve(ids.size());
    report_on(
        simulation.device(), ids, staging.report_ids, staging.reports, staging.chunk,
        [&](u32 count) {
            return ReportBodies{staging.report_ids, count, arrays.state.bodies, staging.reports};
        },
        [&](const BodyReport& report) {
            states.push_back({{to_public(report.position), to_public(report.rotation)},
                              {to_public(report.linear), to_public(report.angular)},
                              has(report.flags, body_flag::awake)});
        });
    return states;
}

std::vector<JointState> read_joint_states(Simulation& simulation, std::span<const u32> ids) {
    const Arrays& arrays = simulation.settle();
    const Staging& staging = arrays.staging;
    std::vector<JointState> states;
    states.reserve(ids.size());
    report_on(
        simulation.device(), ids, staging.report_ids, staging.joint_reports, staging.joint_chunk,
        [&](u32 count) {
            return ReportJoints{staging.report_ids, count, arrays.state.bodies, arrays.state.joints,
                                staging.joint_reports};
        },
        [&](const JointReport& report) {
            states.push_back(state_of(simulation.joints().model(ids[states.size()]), report));
        });
    return states;
}

std::vector<Contact> read_contacts(Simulation& simulation) {
    const State& state = simulation.settle().state;
    Device& device = simulation.device();
    const Registry& registry = simulation.registry();
    const std::vector<u32> counters = read_counters(device, state);
    const std::size_t slots = counters[counter::contact_slots];
    const auto status = download(device, state.contacts.status, slots);
    const auto records = download(device, state.contacts.records, slots);
    const auto points = download(device, state.contacts.points, slots * max_manifold_points);
    const auto poses = download(device, state.bodies.poses, counters[counter::body_slots]);
    const auto collider_states =
        download(device, state.colliders.status, registry.collider_ids().extent_after(0));

    std::vector<Contact> contacts;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (!has(status[slot], constraint_status::live)) continue;
        const ContactRecord<float>& record = records[slot];
        // An edit has voided it, and the next step will end or renew it.
        const u32 edited = collider_status::replaced | collider_status::placed;
        if (((collider_states[record.collider_a] | collider_states[record.collider_b]) & edited) != 0)
            continue;

        Contact& contact = contacts.emplace_back();
        contact.body_a = registry.handle_of(record.body_a);
        contact.body_b = registry.handle_of(record.body_b);
        contact.collider_a = registry.collider(record.collider_a).index_in_body;
        contact.collider_b = registry.collider(record.collider_b).index_in_body;
        contact.normal = to_public(record.normal);
        contact.normal_force = record.mean_normal_force;
        for (u32 k = 0; k < record.point_count; ++k) {
            // On the smaller shape, which stays with the point when it slides over the larger.
            const PointRecord<float>& point = points[slot * max_manifold_points + k];
            contact.points.push_back(
                {to_public(poses[record.body_b].center + point.arm_b), point.separation});
        }
    }
    std::ranges::sort(contacts, {}, [](const Contact& c) {
        return std::tuple(c.body_a.index, c.body_b.index, c.collider_a, c.collider_b);
    });
    return contacts;
}

std::uint64_t read_hash(Simulation& simulation) {
    const State& state = simulation.settle().state;
    Pass pass = inspection_pass();
    pass.for_each(2, ClearCounters{state.counters, counter::digest, 2});
    pass.for_each(state.body_capacity, DigestBodies{state.bodies, state.colliders});
    pass.for_each(state.contacts.pool.capacity, DigestContacts{state.contacts});
    if (state.joint_capacity != 0)
        pass.for_each(state.joint_capacity, DigestJoints{state.counters, state.joints});
    simulation.device().run(pass);
    const std::vector<u32> counters = read_counters(simulation.device(), state);
    return std::uint64_t{counters[counter::digest + 1]} << 32u | counters[counter::digest];
}

Stats read_stats(Simulation& simulation) {
    const State& state = simulation.settle().state;
    Pass pass = inspection_pass();
    pass.for_each(1, ClearCounters{state.counters, counter::awake_tally, 1});
    pass.for_each(state.body_capacity, TallyAwake{state.bodies});
    simulation.device().run(pass);
    const std::vector<u32> counters = read_counters(simulation.device(), state);

    const std::vector<u32>& last_step = simulation.queue().last_counters();
    u32 colors = 0;
    for (u32 color = 0; color < color_count; ++color) colors += color_size(last_step, color) != 0 ? 1 : 0;
    return {
        .steps = simulation.queue().steps_finished(),
        .bodies = simulation.registry().body_count(),
        .awake_bodies = counters[counter::awake_tally],
        .colliders = simulation.registry().collider_ids().in_use(),
        .joints = simulation.joints().ids().in_use(),
        .pairs = counters[counter::pair_slots] - counters[counter::free_pairs],
        .contacts = counters[counter::contact_slots] - counters[counter::free_contacts],
        .colors = colors,
        .split_contacts = color_size(last_step, counter::contact_buckets, split_color),
        .repeated_steps = simulation.queue().steps_repeated(),
        .memory_bytes = simulation.storage().bytes(),
        .stages = simulation.mean_stage_times(),
    };
}

}  // namespace cairn::core
