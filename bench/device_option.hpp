#pragma once

#include <CLI/CLI.hpp>
#include <cairn/device.hpp>
#include <map>
#include <string>

namespace cairn::bench {

inline void add_device_option(CLI::App& app, DeviceKind& kind) {
    static const std::map<std::string, DeviceKind> kinds = {{"auto", DeviceKind::Auto},
                                                            {"cpu", DeviceKind::Cpu},
                                                            {"cuda", DeviceKind::Cuda},
                                                            {"webgpu", DeviceKind::WebGpu}};
    const auto choose = [&kind](const std::string& name) { kind = kinds.at(name); };
    app.add_option_function<std::string>("--device", choose, "Where to run (default: auto)")
        ->check(CLI::IsMember(kinds));
}

}  // namespace cairn::bench
