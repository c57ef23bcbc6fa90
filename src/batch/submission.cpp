#include "batch/submission.hpp"

#include <new>

namespace cairn::core {
namespace {

/// A smaller world has too few loops that are worth sharing between threads.
constexpr u32 bodies_worth_sharing = 1024;

template <class Call>
void attempt(Tenancy& world, const Call& call) {
    const auto fail = [&](ErrorCode code, const char* message) {
        world.active = false;
        if (!world.failure) world.failure = {world.lease, code, message};
    };
    try {
        call();
    } catch (const Error& error) {
        fail(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::OutOfMemory, "the host has no memory left");
    } catch (const std::exception& error) {
        fail(ErrorCode::DeviceFailure, error.what());
    }
}

void step(Tenancy& world, float dt, u32 steps) {
    for (u32 i = 0; i < steps && world.active; ++i) {
        world.submitted = true;
        attempt(world, [&] { world.world().step(dt); });
    }
}

}  // namespace

std::vector<LeaseGroup> plan_groups(std::span<Tenancy* const> worlds, const GroupLimits& limits) {
    const auto over = [](std::uint64_t amount, u32 limit) { return limit != 0 && amount > limit; };
    std::vector<LeaseGroup> groups;
    for (const Tenancy* world : worlds) {
        if (!world->active) continue;
        const u32 bodies = world->body_count();
        if (groups.empty() || over(groups.back().leases.size() + 1, limits.worlds) ||
            over(groups.back().bodies + bodies, limits.bodies)) {
            groups.push_back({.oversized = over(bodies, limits.bodies)});
        }
        groups.back().leases.push_back(world->lease);
        groups.back().bodies += bodies;
    }
    return groups;
}

void queue_steps(std::span<Tenancy* const> worlds, float dt, u32 steps) {
    // In rounds, so that a world whose queue is full waits while all the others have work.
    for (u32 round = 0; round < steps; ++round) {
        for (Tenancy* world : worlds) step(*world, dt, 1);
    }
}

void run_steps(Crew& crew, std::span<Tenancy* const> worlds, float dt, u32 steps) {
    std::uint64_t bodies = 0;
    for (const Tenancy* world : worlds) bodies += world->body_count();

    // A world that is more than one thread's share would keep the others waiting, and so gets them all.
    std::vector<Tenancy*> large, small;
    for (Tenancy* world : worlds) {
        const u32 own = world->body_count();
        (own >= bodies_worth_sharing && own > bodies / crew.concurrency() ? large : small).push_back(world);
    }
    crew.spread(u32(small.size()), [&](u32 i) { step(*small[i], dt, steps); });
    for (Tenancy* world : large) step(*world, dt, steps);
}

void finish_steps(Tenancy& world) {
    world.submitted = false;
    attempt(world, [&] { world.world().wait(); });
}

}  // namespace cairn::core
