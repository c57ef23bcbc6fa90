/// This folder's kernels, but for the wide ones, which are built apart.
#pragma once

#include "dynamics/active_sets.hpp"
#include "dynamics/belts.hpp"
#include "dynamics/bounce_spin.hpp"
#include "dynamics/bracing.hpp"
#include "dynamics/burdens.hpp"
#include "dynamics/coloring.hpp"
#include "dynamics/integration.hpp"
#include "dynamics/joint_upkeep.hpp"
#include "dynamics/relay.hpp"
#include "dynamics/sleep.hpp"
#include "dynamics/solve_order.hpp"
