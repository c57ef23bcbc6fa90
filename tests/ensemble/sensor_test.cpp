#include "rigs.hpp"

namespace cairn::test {
namespace {

class Sensors : public EnsembleTest {};
CAIRN_TEST_ON_EVERY_DEVICE(Sensors);

TEST_P(Sensors, MeasureFromTheCarrierInEachWorld) {
    World prototype = make_world(weightless);
    const Body floor = add_floor(prototype);
    const Body drone = prototype.add_body({.position = {0, 2, 0}, .colliders = {moved(ball(0.1f), x_axis)}});
    Ensemble ensemble = copies(prototype, 4);
    const Ray rays[] = {{{}, -1 * y_axis}, {{}, {0, -1, 1}, 10}, {{}, x_axis, 7, drone}, {{}, x_axis}};
    RaySensor sensor(ensemble, rays, drone);
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "not been cast", [&] { std::ignore = sensor.hits(0); }));

    ensemble.world(1).set_velocity(drone, {{0, 6, 0}});
    run(ensemble, 30);
    ensemble.world(2).set_pose(drone, {{0, 3, 0}, turn(z_axis, -std::acos(0.0f))});
    ensemble.world(3).remove_body(drone);
    sensor.cast();

    const float root = std::sqrt(2.0f);
    const float expected[] = {2,        2 * root, 7, 0.9f, 5,        5 * root, 7, 0.9f,
                              infinity, 10,       3, 0.9f, infinity, 10,       7, infinity};
    const std::vector<float> distances = sensor.read_distances();
    ASSERT_EQ(distances.size(), 16u);
    for (std::size_t i = 0; i < 16; ++i)
        EXPECT_TRUE(distances[i] == expected[i] || std::abs(distances[i] - expected[i]) < 1e-4f) << i;
    EXPECT_EQ(sensor.hits(1)[0].value().body, floor);
    EXPECT_FALSE(sensor.hits(3)[0]);
    EXPECT_EQ(sensor.distances().shape, (std::vector<std::size_t>{4, 4}));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "no world 4", [&] { std::ignore = sensor.hits(4); }));
}

TEST_P(Sensors, SeeWhatQueriesDoAndChangeNothing) {
    World alone = make_world();
    const Yard yard(alone);
    Ensemble ensemble = copies(alone, 3);
    std::vector<Ray> rays;
    rays.reserve(100);
    for (int i = 0; i < 100; ++i) rays.push_back({{0.03f * float(i), 3, 0.02f}, -1 * y_axis});
    const QueryFilter filter = {.exclude = {yard.cubes[6]}};
    RaySensor sensor(ensemble, rays, {}, filter);

    for (int step = 0; step < 20; ++step) {
        ensemble.step(dt);
        sensor.cast();
    }
    run_steps(alone, 20);
    EXPECT_EQ(ensemble.world(2).hash(), alone.hash());

    reset_by_mask(ensemble, {0});
    sensor.cast();
    for (const std::uint32_t w : {0u, 2u}) {
        const auto expected = Queries(ensemble.world(w)).closest(rays, filter);
        const auto hits = sensor.hits(w);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            EXPECT_EQ(hits[i].value().collider, expected[i].value().collider);
            EXPECT_NEAR(hits[i].value().distance, expected[i].value().distance, 1e-5f);
        }
    }
}

}  // namespace
}  // namespace cairn::test
