/// The same pairs on every device: the same bits as the host, or on WebGPU the same contact.
#include <cstring>

#include "kernels.hpp"
#include "samples.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::test {
namespace {

using core::Manifold;
using core::PosedPair;
using core::u32;

class GeometryKernels : public OnEveryDevice {
protected:
    GeometryKernels() {
        Random random(1);
        for (const Family a : families) {
            for (const Family b : families) {
                for (int i = 0; i < 40; ++i) add_pair(a, b, random);
            }
        }
    }

    core::Geometry host_geometry() { return {packer_.cells.data()}; }
    Manifold on_host(const PosedPair& pair) {
        return collide_packed(pair.a, pair.b, pair.b_in_a, pair.margin, host_geometry());
    }

    template <class Kernel, class Result>
    std::vector<Result> run() {
        const Buffer<PosedPair> pairs(device(), pairs_);
        const Buffer<core::GeometryCell> cells(device(), packer_.cells);
        const Buffer<Result> results(device(), pairs_.size());
        core::Pass pass;
        pass.for_each(u32(pairs_.size()),
                      Kernel{pairs.span(), cells.span(), results.span(), u32(pairs_.size())});
        device().run(pass);
        return results.read();
    }

    std::vector<PosedPair> pairs_;

private:
    /// Most pairs that overlap are moved apart until they only just do.
    void add_pair(Family a, Family b, Random& random) {
        PosedPair pair = {packer_.pack(random_shape(a, random.below(8) == 0 ? 30 : 1, random)),
                          packer_.pack(random_shape(b, 1, random)),
                          to_transform({random.within(0.8f), random.rotation()}), margin};
        const Manifold manifold = on_host(pair);
        if (manifold.count > 0 && random.below(4) != 0)
            pair.b_in_a.position -= (least_separation(manifold) + 0.005f) * manifold.normal;
        pairs_.push_back(pair);
    }

    Packer packer_;
};

CAIRN_TEST_ON_EVERY_DEVICE(GeometryKernels);

TEST_P(GeometryKernels, CollideAsTheHostDoes) {
    const std::vector<Manifold> manifolds = run<core::CollideTrials, Manifold>();
    std::size_t touching = 0;
    std::size_t other_choices = 0;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        SCOPED_TRACE("pair " + std::to_string(i));
        const Manifold expected = on_host(pairs_[i]);
        const Manifold& found = manifolds[i];
        touching += expected.count > 0 ? 1 : 0;
        if (kind() != DeviceKind::WebGpu) {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what must agree.
            ASSERT_EQ(std::memcmp(&found, &expected, sizeof(Manifold)), 0);
            continue;
        }
        ASSERT_EQ(found.count > 0, expected.count > 0);
        if (expected.count == 0) continue;
        EXPECT_NEAR(least_separation(found), least_separation(expected),
                    1e-3f + 0.02f * std::abs(least_separation(expected)));
        bool same = found.count == expected.count && length(found.normal - expected.normal) < 0.01f;
        for (u32 k = 0; same && k < found.count; ++k)
            same = length(found.points[k].position - expected.points[k].position) < 0.01f;
        other_choices += same ? 0 : 1;
    }
    EXPECT_GT(touching, pairs_.size() / 2);
    // Other rounding may break a tie between equally good answers the other way.
    EXPECT_LT(other_choices, touching / 100);
}

TEST_P(GeometryKernels, BoundAsTheHostDoes) {
    const std::vector<core::Aabb> bounds = run<core::BoundTrials, core::Aabb>();
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const core::Aabb expected = shape_bounds(pairs_[i].b, pairs_[i].b_in_a, host_geometry());
        const float error =
            largest(max(abs(bounds[i].low - expected.low), abs(bounds[i].high - expected.high)));
        ASSERT_LE(error, kind() == DeviceKind::WebGpu ? 1e-5f : 0.0f) << "pair " << i;
    }
}

}  // namespace
}  // namespace cairn::test
