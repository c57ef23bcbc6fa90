#include <cairn/error.hpp>
#include <locale>
#include <sstream>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

struct Counts {
    double fewest, most;
    std::string_view text;
};

struct Entry {
    SceneInfo info;
    Scene (*make)() = nullptr;
    Scene (*make_with_count)(std::uint32_t) = nullptr;
    /// By default from one column of a pile to the most bodies that fit on the ground.
    Counts counts = {25, 10e6, "a body count from 25 to 10m"};
    std::uint32_t usual_count = 0;  ///< If not 0, the name may go without its count.
};

constexpr Entry entries[] = {
    {.info = {"shapes", "Every kind of shape, compounds and materials, coming to rest"}, .make = make_shapes},
    {.info = {"pyramid", "One pyramid of 5,050 cubes, 100 rows high"}, .make = make_pyramid},
    {.info = {"pyramids", "196 pyramids of 55 cubes each"}, .make = make_pyramids},
    {.info = {"ensemble:N", "N worlds that step together, each with one such pyramid"},
     .make_with_count = make_ensemble,
     .counts = {1, 10e6, "a world count from 1 to 10m"}},
    {.info = {"pile:N", "About N cubes, spheres and capsules poured into a pit; N is 500, 10k, 1m, ..."},
     .make_with_count = make_pile},
    {.info = {"spheres:N", "The same pile, of spheres only"}, .make_with_count = make_spheres},
    {.info = {"net", "100 by 100 spheres that hang together by ball joints"}, .make = make_net},
    {.info = {"ragdolls", "500 figures of 11 capsules each, dropped in heaps"}, .make = make_ragdolls},
    {.info = {"rovers", "32 articulated rovers that drive over bumps and push crates"}, .make = make_rovers},
    {.info = {"vehicles:N", "N cars and trucks that drive in circles over a height field; 4 without a count"},
     .make_with_count = make_vehicles,
     .counts = {1, 50e3, "a vehicle count from 1 to 50k"},
     .usual_count = 4},
    {.info = {"crowd:N", "N characters that cross a terrace by its stairs; 200 without a count"},
     .make_with_count = make_crowd,
     .counts = {10, 100e3, "a character count from 10 to 100k"},
     .usual_count = 200},
    {.info = {"concave",
              "A nut on its bolt, chains and cups, as distance fields and hulls; a hill of voxels"},
     .make = make_concave},
    {.info = {"fracture", "A pane, a pillar, cubes, balls and cups that are shot or dropped, and break"},
     .make = make_fracture},
    {.info = {"soft", "Blocks of six soft materials under weights, rings on a post, and a diving board"},
     .make = make_soft},
    {.info = {"cloth", "A drape, a flag in the wind, and two trampolines of which one tears"},
     .make = make_cloth},
    {.info = {"rope", "A wrecking ball, a capstan, a winch, a rope that breaks and one that coils"},
     .make = make_rope},
    {.info = {"drapes:N", "N vertices of cloth, in sheets of 1,024 that fall on balls"},
     .make_with_count = make_drapes,
     .counts = {1000, 10e6, "a vertex count from 1k to 10m"}},
    {.info = {"laundry:N", "The same with two sheets to a ball, all penetration-free"},
     .make_with_count = make_laundry,
     .counts = {2000, 10e6, "a vertex count from 2k to 10m"}},
    {.info = {"jellies:N", "N tetrahedra, in blocks of 5,000 that fall and are hit by balls"},
     .make_with_count = make_jellies,
     .counts = {5000, 50e6, "a count of tetrahedra from 5k to 50m"}},
    {.info = {"sand", "A column of sand that shoves crates, a snowball, and a basin in which a block floats"},
     .make = make_sand},
    {.info = {"wind", "Smoke round a house, a flag, a streamer, and cartons that are blown away"},
     .make = make_wind},
    {.info = {"melt", "Ice that melts and boils, lava that sets, and a cloth and two ropes over flames"},
     .make = make_melt},
    {.info = {"dunes:N", "About N particles of sand, in a wall that collapses on to balls"},
     .make_with_count = make_dunes,
     .counts = {10e3, 10e6, "a particle count from 10k to 10m"}},
    {.info = {"tunnel:N", "About N cells of wind, round a ball"},
     .make_with_count = make_tunnel,
     .counts = {10e3, 50e6, "a cell count from 10k to 50m"}},
    {.info = {"terrain", "5,000 mixed bodies that fall on a height field and meshes"}, .make = make_terrain},
    {.info = {"bullets", "256 shots at thin walls, sheets, loose plates and other bullets"},
     .make = make_bullets},
    {.info = {"loads", "Cubes and chains of 1 kg that bear up to a tonne"}, .make = make_loads},
    {.info = {"cradle", "Newton's cradle"}, .make = make_cradle},
    {.info = {"pool", "The break in a game of pool"}, .make = make_pool},
};

std::string_view family(std::string_view name) { return name.substr(0, name.find(':')); }

const Entry* find_entry(std::string_view name) {
    for (const Entry& entry : entries) {
        if (family(entry.info.name) == family(name)) return &entry;
    }
    return nullptr;
}

[[noreturn]] void refuse(std::string_view name, const std::string& reason) {
    throw Error(ErrorCode::InvalidArgument, "scene '" + std::string(name) + "' " + reason);
}

std::uint32_t count_in(std::string_view name, const Entry& entry) {
    if (entry.usual_count != 0 && name == family(name)) return entry.usual_count;
    const Counts& counts = entry.counts;
    // Not every standard library has `from_chars` for doubles.
    std::istringstream text(std::string(name.substr(std::min(family(name).size() + 1, name.size()))));
    text.imbue(std::locale::classic());
    double count = 0;
    std::string suffix;
    std::getline(text >> std::noskipws >> count, suffix, '\0');
    if (suffix == "k" || suffix == "K") {
        count *= 1e3;
    } else if (suffix == "m" || suffix == "M") {
        count *= 1e6;
    } else if (!suffix.empty()) {
        count = 0;
    }
    if (!(count >= counts.fewest && count <= counts.most)) {
        refuse(name, "needs " + std::string(counts.text) + ", as in " + std::string(family(name)) + ":10k");
    }
    return static_cast<std::uint32_t>(std::lround(count));
}

}  // namespace

std::vector<SceneInfo> catalog() {
    std::vector<SceneInfo> infos;
    for (const Entry& entry : entries) infos.push_back(entry.info);
    return infos;
}

bool is_built_in(std::string_view name) { return find_entry(name) != nullptr; }

void check_name(std::string_view name) {
    const Entry* entry = find_entry(name);
    if (!entry) refuse(name, "is not built in; `cairn scenes` lists those that are");
    if (entry->make_with_count) {
        count_in(name, *entry);
    } else if (name != entry->info.name) {
        refuse(name, "takes no body count");
    }
}

Scene make_scene(std::string_view name) {
    check_name(name);
    const Entry& entry = *find_entry(name);
    return entry.make ? entry.make() : entry.make_with_count(count_in(name, entry));
}

}  // namespace cairn::scenes
