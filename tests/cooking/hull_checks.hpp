#pragma once

#include <cairn/hull.hpp>

#include "clouds.hpp"

namespace cairn::test {

/// What Qhull makes of a cloud.
struct ReferenceHull {
    double volume = 0;
    double area = 0;
    Cloud vertices;
};

ReferenceHull reference_hull(const Cloud& cloud);

double volume_of(const Hull& hull);

/// The documented bound on how far a face is from flat, from a cloud's width along any one direction.
double flatness_of(const Cloud& cloud, const Hull& hull);

/// Closed and consistently wound, with flat convex faces, and made of the cloud's own points.
void expect_well_formed(const Hull& hull, const Cloud& cloud);

/// Well formed, holding every point, and with Qhull's volume.
void expect_complete(const Hull& hull, const Cloud& cloud);

}  // namespace cairn::test
