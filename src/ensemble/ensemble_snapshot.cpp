/// Snapshots of whole ensembles. Arrays cross to and from the device a run of worlds at a time.
#include <algorithm>
#include <unordered_map>

#include "ensemble/ensemble_host.hpp"
#include "snapshot/host_arrays.hpp"
#include "snapshot/snapshot.hpp"
#include "snapshot/transfer.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

/// Calls `visit` with each of the first `count` worlds or slots of `source`, and a copy of its arrays.
template <class Visit>
void read_states(Host& host, std::span<const Allocation> source, u32 count, const Visit& visit) {
    const u32 length = HostArrays::run_length(host);
    for (u32 first = 0; first < count; first += length) {
        const u32 end = min(first + length, count);
        HostArrays arrays(host, first, end - first);
        arrays.download(source);
        for (u32 number = first; number < end; ++number) visit(number, arrays.state_of(number));
    }
}

/// Has `fill` write the arrays of each of these worlds, which ascend. Worlds between them may become zeros.
template <class Fill>
void write_states(Host& host, std::span<const u32> worlds, const Fill& fill) {
    while (!worlds.empty()) {
        const auto end = std::ranges::lower_bound(worlds, worlds.front() + HostArrays::run_length(host));
        const std::span<const u32> run(worlds.begin(), end);
        const HostArrays arrays(host, run.front(), run.back() + 1 - run.front());
        for (const u32 number : run) fill(number, arrays.state_of(number));
        arrays.upload();
        worlds = worlds.subspan(run.size());
    }
}

void capture_starts(EnsembleHost& host, ImageMaker& maker, std::span<MemberImage> members) {
    const Starts& starts = host.starts();
    std::vector<u32> user_of(starts.image().slots(), none);
    for (u32 number = 0; number < host.size(); ++number) user_of[starts.slot_of(number)] = number;
    while (user_of.back() == none) user_of.pop_back();

    std::vector<SharedImage> images(user_of.size());
    read_states(host, starts.image().allocations(), u32(images.size()), [&](u32 slot, const State& state) {
        if (user_of[slot] != none) images[slot] = maker.make(starts.of(user_of[slot]).contents, state, 0);
    });
    for (u32 number = 0; number < host.size(); ++number)
        members[number].start = images[starts.slot_of(number)];
}

void restore_starts(EnsembleHost& host, ImageLoader& loader, std::span<const MemberImage> members) {
    // Each start is put in the first world that has it, and marked there.
    std::unordered_map<const WorldImage*, u32> first_users;
    std::vector<u32> owners, owner_of;
    for (u32 number = 0; number < host.size(); ++number) {
        owner_of.push_back(first_users.try_emplace(members[number].start.get(), number).first->second);
        if (owner_of.back() == number) owners.push_back(number);
    }
    std::vector<Starts::Start> starts;
    write_states(host, owners, [&](u32 number, const State& state) {
        const WorldImage& start = *members[number].start;
        starts.push_back({loader.load(start, state), start.steps});
        host.assume(number, starts.back().contents);
    });
    host.starts().mark(owners, starts);
    host.starts().share(owner_of);
}

void capture_forces(EnsembleHost& host, std::span<MemberImage> members) {
    Exchange& exchange = host.exchange();
    if (!exchange.is_open(Field::BodyForces)) return;
    const std::size_t rows = exchange.shape(Field::BodyForces)[1];
    const std::vector<u32> words =
        download(host.device(), exchange.open(Field::BodyForces), exchange.words(Field::BodyForces));
    for (u32 number = 0; number < host.size(); ++number) {
        for (BodyForce force = {}; force.body < rows; ++force.body) {
            std::copy_n(&words[(number * rows + force.body) * force_words], force_words, force.bits.begin());
            if (force.bits != BodyForce{}.bits) members[number].forces.push_back(force);
        }
    }
}

void restore_forces(EnsembleHost& host, std::span<const MemberImage> members) {
    if (std::ranges::all_of(members, [](const MemberImage& member) { return member.forces.empty(); })) return;
    Exchange& exchange = host.exchange();
    const std::size_t rows = exchange.shape(Field::BodyForces)[1];
    std::vector<u32> words(exchange.words(Field::BodyForces));
    for (u32 number = 0; number < host.size(); ++number) {
        for (const BodyForce& force : members[number].forces) {
            // Rows are fixed from now on, so one that these options did not reserve can never have a body.
            if (force.body < rows)
                std::ranges::copy(force.bits, &words[(number * rows + force.body) * force_words]);
        }
    }
    upload<u32>(host.device(), exchange.open(Field::BodyForces), 0, words);
}

void capture_mask(EnsembleHost& host, std::span<MemberImage> members) {
    if (!host.exchange().is_open(Field::ResetMask)) return;
    const std::vector<u32> mask =
        download(host.device(), host.exchange().open(Field::ResetMask), host.size());
    for (u32 number = 0; number < host.size(); ++number) members[number].masked = mask[number] != 0;
}

void restore_mask(EnsembleHost& host, std::span<const MemberImage> members) {
    if (std::ranges::none_of(members, &MemberImage::masked)) return;
    std::vector<u32> mask(host.size());
    std::ranges::transform(members, mask.begin(), &MemberImage::masked);
    upload<u32>(host.device(), host.exchange().open(Field::ResetMask), 0, mask);
}

EnsembleImage capture_all(EnsembleHost& host) {
    host.catch_up();
    const std::vector<WorldReport> reports = host.report(digest_state);
    EnsembleImage image = {host.steps(), std::vector<MemberImage>(host.size())};
    ImageMaker maker;
    read_states(host, host.storage().allocations(), host.size(), [&](u32 number, const State& state) {
        image.members[number] = {.world = maker.make(host.world(number).contents(), state,
                                                     wide_counter(reports[number].digest, 0)),
                                 .resets = host.resets_of(number),
                                 .paused = host.roster().is_paused(number),
                                 .failure = Fault(reports[number].failure),
                                 .room_needed = reports[number].room_needed};
    });
    capture_starts(host, maker, image.members);
    capture_forces(host, image.members);
    capture_mask(host, image.members);
    return image;
}

/// The host is new.
void restore_all(EnsembleHost& host, const EnsembleImage& image) {
    host.take_length_scale(image.members[0].world->contents.settings.length_scale);
    ImageLoader loader(host, images_in(image));
    restore_starts(host, loader, image.members);
    write_states(host, every_world(host.size()), [&](u32 number, const State& state) {
        const MemberImage& member = image.members[number];
        host.assume(number, loader.load(*member.world, state));
        host.set_resets(number, member.resets);
        host.roster().set_paused(number, member.paused);
        state.counters.fail(member.failure);
        state.counters.set(counter::room_needed, member.room_needed);
    });
    host.fix_settings();
    host.set_steps(image.steps);
    host.refresh(host.roster().all());
    restore_forces(host, image.members);
    restore_mask(host, image.members);
}

}  // namespace
}  // namespace cairn::core

namespace cairn {

Ensemble::Ensemble(const Snapshot& snapshot, const EnsembleOptions& options) {
    const core::EnsembleImage& image = core::ensemble_in(snapshot);
    host_ = std::make_shared<core::EnsembleHost>(core::u32(image.members.size()), options,
                                                 image.members[0].world->contents);
    core::restore_all(*host_, image);
}

Snapshot Ensemble::snapshot() const { return core::snapshot_of(core::capture_all(host())); }

}  // namespace cairn
