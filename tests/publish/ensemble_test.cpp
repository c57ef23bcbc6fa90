/// All worlds of an ensemble in one set of buffers.
#include "renderer.hpp"

namespace cairn::test {
namespace {

class PublishedEnsemble : public WorldTest {
protected:
    /// Four worlds with a drifter each, which have published and then taken a step.
    Ensemble drifting() {
        World prototype({.device = {.kind = DeviceKind::Cpu}, .settings = weightless});
        body_ = add_drifter(prototype);
        Ensemble ensemble(prototype, 4, {.device = options()});
        stride_ = ensemble.publish().poses_per_world;
        ensemble.step(dt);
        return ensemble;
    }

    [[nodiscard]] Body body() const { return body_; }
    [[nodiscard]] std::uint32_t row(std::uint32_t world) const { return world * stride_ + body_.index; }

    /// Where along X the world's drifter was and is.
    [[nodiscard]] testing::AssertionResult goes(const Frame& frame, std::uint32_t world, float from,
                                                float to) const {
        testing::AssertionResult result = is_at(frame.previous.at(row(world)), {{from, 0, 0}});
        return result ? is_at(frame.current.at(row(world)), {{to, 0, 0}}) : result;
    }

private:
    Body body_;
    std::uint32_t stride_ = 0;
};
CAIRN_TEST_ON_EVERY_DEVICE(PublishedEnsemble);

TEST_P(PublishedEnsemble, EachWorldHasItsOwnRowsAndHistory) {
    Ensemble ensemble = drifting();
    ensemble.pause(1);
    ensemble.world(2).set_velocity(body(), {{5 / dt, 0, 0}});
    ensemble.step(dt);
    ensemble.world(3).set_pose(body(), {{-9, 0, 0}});
    const Frame frame = frame_of(ensemble);
    EXPECT_EQ(frame.poses.worlds, 4u);
    EXPECT_TRUE(goes(frame, 0, 1, 2));
    EXPECT_TRUE(goes(frame, 1, 1, 1));
    EXPECT_TRUE(goes(frame, 2, 1, 6));
    EXPECT_TRUE(goes(frame, 3, -9, -9));
    EXPECT_EQ(frame_of(ensemble, {.on_host = true}).current, frame.current);
}

TEST_P(PublishedEnsemble, ResetsAndCopiesStartTheHistoryAfresh) {
    Ensemble ensemble = drifting();
    const Checkpoint checkpoint = ensemble.checkpoint();
    ensemble.step(dt);
    ensemble.publish();
    ensemble.reset(1);
    ensemble.copy(0, 2);
    const std::int32_t mask[] = {0, 0, 0, 1};
    ensemble.write(Field::ResetMask, std::as_bytes(std::span(mask)));
    ensemble.reset_masked();
    const Frame frame = frame_of(ensemble);
    EXPECT_TRUE(goes(frame, 0, 1, 2));
    EXPECT_TRUE(goes(frame, 1, 0, 0));
    EXPECT_TRUE(goes(frame, 2, 2, 2));
    EXPECT_TRUE(goes(frame, 3, 0, 0));

    ensemble.restore(checkpoint);
    EXPECT_TRUE(goes(frame_of(ensemble), 0, 1, 1));
}

TEST_P(PublishedEnsemble, WhatIsWrittenToTheStatesIsATeleport) {
    Ensemble ensemble = drifting();
    const std::vector<std::size_t> shape = ensemble.array(Field::BodyStates).shape;
    std::vector<float> states(shape[0] * shape[1] * shape[2]);
    ensemble.read(Field::BodyStates, std::as_writable_bytes(std::span(states)));
    ensemble.publish();
    states[(2 * shape[1] + body().index) * shape[2]] = 30;
    ensemble.write(Field::BodyStates, std::as_bytes(std::span(states)));
    const Frame frame = frame_of(ensemble);
    EXPECT_TRUE(goes(frame, 1, 0, 1));
    EXPECT_TRUE(goes(frame, 2, 30, 30));
}

TEST_P(PublishedEnsemble, EachWorldHasTheSameVisuals) {
    Ensemble ensemble = drifting();
    World third = ensemble.world(2);
    const Body extra = add_drifter(third, {0, 4, 0});
    const Visual visuals[] = {{extra}, {body()}};
    ensemble.set_visuals(visuals);
    const Frame frame = frame_of(ensemble, {.matrices = true, .alpha = 0.5f});
    const std::uint32_t rows = frame.poses.poses_per_world;
    ASSERT_EQ(frame.matrices.size(), 8u);
    for (std::uint32_t world = 0; world < 4; ++world) {
        EXPECT_EQ(frame.visual_bodies[2 * world], world == 2 ? 2 * rows + extra.index : no_body);
        EXPECT_EQ(frame.visual_bodies[2 * world + 1], world * rows + body().index);
        EXPECT_TRUE(is_near(transformed(frame.matrices[2 * world + 1], {}), {0.5f, 0, 0}, 1e-4f));
    }
}

TEST_P(PublishedEnsemble, RefusesWhatBelongsElsewhere) {
    Ensemble ensemble = drifting();
    World stranger = make_world();
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "ensemble", [&] { ensemble.world(0).publish(); }));
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "another world",
                      [&] { ensemble.set_visual(0, {add_drifter(stranger)}); }));
}

}  // namespace
}  // namespace cairn::test
