/// This folder's kernels, but for the two large ones, which are built apart.
#pragma once

#include "dynamics/articulations/align.hpp"
#include "dynamics/articulations/joints.hpp"
#include "dynamics/articulations/links.hpp"
#include "dynamics/articulations/rewind.hpp"
