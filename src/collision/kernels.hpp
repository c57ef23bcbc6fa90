/// This folder's kernels, but for those that collide or sweep shapes, which are built apart.
#pragma once

#include "collision/contact_events.hpp"
#include "collision/contact_upkeep.hpp"
#include "collision/fat_boxes.hpp"
#include "collision/pairs.hpp"
#include "collision/tree_upkeep.hpp"
#include "state/step_parameters.hpp"
