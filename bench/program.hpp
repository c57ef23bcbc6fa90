/// What the benchmarks' command lines share.
#pragma once

#include <CLI/CLI.hpp>
#include <cairn/device.hpp>
#include <iostream>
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

/// A whole `main`, with the exit statuses of `cairn`. `declare` adds the arguments that fill the options.
template <class Options>
int run_program(int argc, char** argv, const char* name, const char* summary,
                void (*declare)(CLI::App&, Options&), void (*run)(const Options&)) {
    try {
        Options options;
        CLI::App app(summary, name);
        declare(app, options);
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app.exit(error) == 0 ? 0 : 2;
        }
        run(options);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << name << ": " << error.what() << '\n';
        return 1;
    }
}

}  // namespace cairn::bench
