cairn_add_module(gameplay LATE SOURCES builds.cpp stages.cpp USES dynamics cooking)
cairn_add_kernels(cairn_gameplay HEADER gameplay/kernels.hpp HEAVY KERNELS
    LoadUnderfoot ReviewControls ListGrounds JoinWheelIslands FinishWheels CarryCharacters PlaceCharacters)
cairn_add_kernels(cairn_gameplay HEADER gameplay/vehicles/drive.hpp HEAVY KERNELS Spaced<DriveVehicles>)
cairn_add_kernels(cairn_gameplay HEADER gameplay/vehicles/casts.hpp HEAVY KERNELS
    Spaced<CastWheels<false>> Spaced<CastWheels<true>>)
cairn_add_kernels(cairn_gameplay HEADER gameplay/characters/planning.hpp HEAVY KERNELS Spaced<PlanCharacters>)

# Apart, since the built-in scenes need them and no device.
cairn_add_module(presets SOURCES presets.cpp USES geometry)

cairn_add_module(voronoi LATE USES cooking SOURCES
    fracture/cells.cpp fracture/polyhedron.cpp fracture/sites.cpp fracture/voronoi.cpp)
