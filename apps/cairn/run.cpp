/// `cairn run` and `cairn view`.
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/outputs.hpp"
#include "apps/cairn/simulation.hpp"

namespace cairn::cli {

ExitStatus run(const RunOptions& options) {
    check_outputs(options);
    if (options.png) require_renderer();
    Simulation simulation(options);
    Subject& subject = simulation.subject();

    World& world = subject.worlds().front();
    if (options.save && subject.is_scripted())
        simulation.warn("a snapshot holds no animations or behaviour graphs; --out keeps them");
    if (options.record) world.start_recording(options.recording);
    simulation.run();
    simulation.pass_on_messages();
    if (options.record) world.stop_recording().save(*options.record);
    if (options.save) subject.snapshot().with_notes(to_text(subject.notes())).save(*options.save);
    if (options.out) simulation.save(simulation.current());

    const Report report = simulation.report();
    if (options.png) write_picture(*options.png, draw_png(subject, options.view));
    if (options.common.json) {
        print_json(to_json(report));
    } else {
        std::cout << to_text(report);
    }
    return Done;
}

ExitStatus view(RunOptions options) {
    check_outputs(options);
    options.png ? require_renderer() : require_window();
    options.common.device.kind = device_for_viewing(options.common.device.kind);
    if (!options.seconds && !options.common.steps) options.common.steps = 0;
    Simulation simulation(options);
    Subject& subject = simulation.subject();

    if (!options.png) subject.mark_start();
    simulation.run();
    if (options.png) {
        write_picture(*options.png, draw_png(subject, options.view));
    } else {
        show_window(subject, options.scene, options.view);
    }
    simulation.pass_on_messages();
    return Done;
}

}  // namespace cairn::cli
