/// Times MuJoCo on one thread, on an MJCF file under random controls.
#include <mujoco/mujoco.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>

#include "bench/program.hpp"
#include "scenes/timing.hpp"

namespace cairn::bench {
namespace {

struct Options {
    std::string file;
    std::uint32_t steps = 20'000;
    std::uint32_t episode = 1000;
    std::uint32_t seed = 1;
    std::optional<double> dt;
    bool euler = false;
};

using Model = std::unique_ptr<mjModel, decltype(&mj_deleteModel)>;

Model load(const Options& options) {
    mjLogConfig log = mju_getLogConfig();
    log.logto_console = log.logto_file = false;
    mju_setLogConfig(log);

    char error[1000] = "";
    Model model(mj_loadXML(options.file.c_str(), nullptr, error, sizeof error), mj_deleteModel);
    if (!model) throw std::runtime_error(error);
    if (options.dt) model->opt.timestep = *options.dt;
    if (options.euler) model->opt.integrator = mjINT_EULER;
    return model;
}

/// Uniform over each control's range, or else from -1 to 1.
void choose_controls(const mjModel& model, mjData& data, std::mt19937& random) {
    for (int i = 0; i < model.nu; ++i) {
        const mjtNum* range = model.actuator_ctrlrange + 2 * i;
        const bool limited = model.actuator_ctrllimited[i];
        data.ctrl[i] =
            std::uniform_real_distribution(limited ? range[0] : -1, limited ? range[1] : 1)(random);
    }
}

void run(const Options& options) {
    constexpr const char* integrators[] = {"Euler", "RK4", "implicit", "implicitfast"};
    const Model model = load(options);
    const std::unique_ptr<mjData, decltype(&mj_deleteData)> data(mj_makeData(model.get()), mj_deleteData);
    std::mt19937 random(options.seed);

    double milliseconds = 0, contacts = 0;
    for (std::uint32_t step = 0; step < options.steps; ++step) {
        if (step % options.episode == 0) mj_resetData(model.get(), data.get());
        choose_controls(*model, *data, random);
        const scenes::Stopwatch clock;
        mj_step(model.get(), data.get());
        milliseconds += clock.milliseconds();
        contacts += data->ncon;
        if (data->warning[mjWARN_BADQACC].number > 0)
            throw std::runtime_error("MuJoCo diverged at step " + std::to_string(step));
    }

    const nlohmann::ordered_json report = {{"engine", std::string("MuJoCo ") + mj_versionString()},
                                           {"file", options.file},
                                           {"threads", 1},
                                           {"integrator", integrators[model->opt.integrator]},
                                           {"dt", model->opt.timestep},
                                           {"steps", options.steps},
                                           {"episode", options.episode},
                                           {"seed", options.seed},
                                           {"mean_contacts", contacts / options.steps},
                                           {"steps_per_second", 1e3 * options.steps / milliseconds}};
    std::cout << report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

void declare(CLI::App& app, Options& options) {
    const CLI::Range count(1, 100'000'000);
    app.add_option("FILE", options.file, "An MJCF file")->required();
    app.add_option("--steps", options.steps, "Steps to take (default: 20000)")->check(count);
    app.add_option("--episode", options.episode, "Steps between resets (default: 1000)")->check(count);
    app.add_option("--seed", options.seed, "Of the controls, which are new at each step (default: 1)");
    app.add_option("--dt", options.dt, "Length of a step (default: the file's)")->check(CLI::PositiveNumber);
    app.add_flag("--euler", options.euler, "Integrate by Euler's method, whatever the file chooses");
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "peer-mujoco", "Times MuJoCo on an MJCF file, and prints JSON", declare,
                       run);
}
