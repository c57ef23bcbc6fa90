/// This folder's kernels.
#pragma once

#include "ensemble/exchange_kernels.hpp"
#include "ensemble/roster_kernels.hpp"
