cairn_add_module(continuum LATE USES deformable SOURCES stages.cpp)
cairn_add_kernels(cairn_continuum HEADER continuum/particles/binning.hpp HEAVY KERNELS BinMotes DealTiles OrderMotes EmptyBins)
cairn_add_kernels(cairn_continuum HEADER continuum/particles/emitters.hpp HEAVY KERNELS StartClock Emit)
cairn_add_kernels(cairn_continuum HEADER continuum/particles/transfers.hpp KERNELS ScatterMotes SumNodes GatherMotes)
cairn_add_kernels(cairn_continuum HEADER continuum/particles/coupling.hpp HEAVY KERNELS
    ListNearBodies SurveyBins Spaced<HoldNodes> YieldBodies FinishNodes Spaced<MoveStrays>)
cairn_add_kernels(cairn_continuum HEADER continuum/wind/flow.hpp WIDE FlowInside)
cairn_add_kernels(cairn_continuum HEADER continuum/wind/rims.hpp KERNELS FlowAtRims CountTicks)
cairn_add_kernels(cairn_continuum HEADER continuum/heat/weathering.hpp HEAVY KERNELS ScatterHeat SumHeat WeatherMotes MeasureAir SampleAir)
cairn_add_kernels(cairn_continuum HEADER continuum/heat/fibers.hpp HEAVY KERNELS
    Spaced<CoverCells> SumPushes BlowBodies BlowDeformables ConductFibers WeatherFibers RateFaces)

# Apart, since the built-in scenes need it and no device.
cairn_add_module(substances LATE USES cooking volumes SOURCES filling.cpp presets.cpp)
