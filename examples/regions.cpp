// A camera flies over regions a million kilometres out. Only those near it are resident.
#include <cairn/cairn.hpp>
#include <cstdio>
#include <map>

int main() {
    cairn::World prototype;
    prototype.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    const cairn::Body rock =
        prototype.add_body({.position = {0, 40, 0}, .colliders = {{.shape = cairn::Box{}}}});

    cairn::Batch batch({.budget = {.worlds = 2}});
    batch.add_template("region", prototype);

    const auto place_of = [](int region) { return cairn::Vec3d{1e9 + 100.0 * region, 0, 0}; };
    std::map<int, cairn::Lease> resident;
    std::map<int, cairn::Snapshot> stored;

    for (const int here : {0, 1, 2, 3, 2, 1, 0}) {
        const auto is_near = [&](int region) { return region == here || region == here + 1; };
        for (const auto& [region, lease] : resident) {
            if (!is_near(region)) stored.insert_or_assign(region, batch.stream_out(lease));
        }
        std::erase_if(resident, [&](const auto& entry) { return !is_near(entry.first); });
        for (const int region : {here, here + 1}) {
            if (resident.contains(region)) continue;
            resident[region] = stored.contains(region) ? batch.stream_in("region", stored.at(region))
                                                       : batch.acquire("region", place_of(region));
        }

        for (const cairn::LeaseFailure& failure : batch.step(1.0f / 60, 30))
            std::puts(failure.message.c_str());

        const cairn::World ahead = batch.world(resident[here + 1]);
        const cairn::Vec3 position = ahead.pose(rock).position,
                          offset = ahead.translation_from(place_of(here));
        std::printf("From region %d, the next one's rock is %.1f m ahead and %.1f m up\n", here,
                    position.x + offset.x, position.y + offset.y);
    }
    const cairn::BatchStats stats = batch.stats();
    std::printf("%d slots were made, and reused %d times\n", int(stats.created), int(stats.reused));
}
