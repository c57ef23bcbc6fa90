#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/report.hpp"

namespace cairn::cli {

ExitStatus list_scenes(bool json) {
    auto entries = nlohmann::ordered_json::array();
    for (const scenes::SceneInfo& scene : scenes::catalog()) {
        entries.push_back({{"name", scene.name}, {"summary", scene.summary}});
        if (!json) std::cout << align_left(std::string(scene.name), 12) << scene.summary << '\n';
    }
    if (json) print_json({{"scenes", entries}});
    return Done;
}

ExitStatus list_devices(bool json) {
    auto entries = nlohmann::ordered_json::array();
    for (const DeviceInfo& device : devices()) {
        entries.push_back({{"name", to_string(device.kind)},
                           {"available", device.available},
                           {"software", device.software},
                           {"description", device.description}});
        if (json) continue;
        const char* status = !device.available ? "unavailable" : device.software ? "software" : "available";
        std::cout << align_left(to_string(device.kind), 8) << align_left(status, 13) << device.description
                  << '\n';
    }
    if (json) print_json({{"devices", entries}});
    return Done;
}

}  // namespace cairn::cli
