/// This folder's kernels, but for the narrow phase, which is built apart.
#pragma once

#include "collision/contact_upkeep.hpp"
#include "collision/fat_boxes.hpp"
#include "collision/pairs.hpp"
#include "collision/tree_upkeep.hpp"
