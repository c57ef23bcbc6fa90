cairn_add_module(state USES device geometry)
cairn_add_kernels(cairn_state HEADER state/counters.hpp KERNELS ClearCounters)
