/// The light kernels, which are compiled together.
#pragma once

#include "gameplay/characters/carrying.hpp"
#include "gameplay/vehicles/upkeep.hpp"
