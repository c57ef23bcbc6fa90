/// A snapshot that is streamed into a batch.
#include "impact.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(BatchSnapshots);

TEST_P(BatchSnapshots, MidImpactRepeatsTheUnbrokenRunInAReusedSlot) {
    World lone = make_world(), other = make_world({.substeps = 2});
    Impact impact(lone);
    const Snapshot snapshot = lone.snapshot();
    impact.learn(lone, sized(100, 360, 360));

    add_floor(other);
    add_stack(other, 3, 1);
    Batch batch({.device = {.kind = kind(), .threads = 3}});
    batch.add_template("other", other);
    const Lease former = batch.acquire("other");
    batch.acquire("other");
    const auto step = [&] { EXPECT_TRUE(batch.step(dt).empty()); };
    step();
    batch.release(former);

    World leased = batch.world(batch.stream_in("other", snapshot));
    ASSERT_EQ(batch.stats().reused, 1u);
    EXPECT_TRUE(impact.is_repeated_by(leased, step));
}

}  // namespace
}  // namespace cairn::test
