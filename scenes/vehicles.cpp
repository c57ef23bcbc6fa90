/// The four preset vehicles, each of which drives its own circle over a rolling height field.
#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr float plot = 36, field_spacing = 2, cruising_speed = 7;

float meadow(float x, float z) {
    return 0.5f * wave(x / 9) * wave(z / 11) + 0.04f * wave(0.5f * x + 0.3f * z);
}

BodyDesc meadow_of(float width) {
    const auto across = static_cast<std::uint32_t>(width / field_spacing) + 1;
    const auto place = [&](std::uint32_t i) {
        return field_spacing * (static_cast<float>(i) - 0.5f * static_cast<float>(across - 1));
    };
    HeightFieldDesc desc{.columns = across, .rows = across};
    desc.heights.reserve(std::size_t{across} * across);
    for (std::uint32_t row = 0; row < across; ++row) {
        for (std::uint32_t column = 0; column < across; ++column)
            desc.heights.push_back(meadow(place(column), place(row)));
    }
    return {.motion = Motion::Static,
            .colliders = {{.shape = Terrain{HeightField(desc), {field_spacing, 1, field_spacing}},
                           .material = {.friction = 1}}}};
}

/// With one gear, in which its limiter holds it at the cruising speed.
VehicleKit governed(VehiclePreset kind) {
    VehicleKit preset = vehicle_kit(kind);
    VehicleDesc& desc = preset.desc;
    desc.gearbox.ratios = {desc.engine.curve.back().speed * desc.wheels[0].radius /
                           (cruising_speed * desc.gearbox.final_drive)};
    return preset;
}

void add_vehicle(Scene& scene, const VehicleKit& preset, Vec3 place) {
    const auto add = [&](BodyDesc body) {
        body.position = body.position + place;
        scene.bodies.push_back(std::move(body));
        return static_cast<std::uint32_t>(scene.bodies.size() - 1);
    };
    PlacedVehicle vehicle = {add(preset.chassis), {}, preset.desc, {.throttle = 0.7f, .steering = 0.5f}};
    for (const BodyDesc& wheel : preset.wheels) vehicle.wheels.push_back(add(wheel));
    scene.vehicles.push_back(std::move(vehicle));
}

Quality judge_vehicles(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double error = 0, tilt = 0, stray = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion != Motion::Dynamic) continue;
        const Vec3 place = end[i].pose.position;
        error = worse(error, std::abs(length(end[i].velocity.linear) / cruising_speed - 1));
        tilt = worse(tilt, distance(rotate(end[i].pose.rotation, {0, 1, 0}), {0, 1, 0}));
        stray = worse(stray, std::abs(place.y - meadow(place.x, place.z)));
    }
    return {{{.name = "worst_speed_error", .value = error, .at_most = 0.15},
             {.name = "worst_tilt", .value = tilt, .unit = "rad", .at_most = 0.35},
             {.name = "worst_ride_height", .value = stray, .unit = "m", .at_most = 0.2}}};
}

}  // namespace

Scene make_vehicles(std::uint32_t count) {
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    Scene scene = benchmark_stage(480);
    scene.settings.gravity.y = -9.81f;
    scene.bodies = {meadow_of(plot * static_cast<float>(side + 1))};
    const VehicleKit kinds[] = {governed(VehiclePreset::Sedan), governed(VehiclePreset::SportsCar),
                                governed(VehiclePreset::Truck), governed(VehiclePreset::OffRoader)};
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t row = i / side, column = i % side;
        // Each turns towards +X, so it starts at the other edge of its plot.
        const float x = plot * (static_cast<float>(column) + 0.15f - 0.5f * static_cast<float>(side));
        const float z = plot * (static_cast<float>(row) + 0.5f - 0.5f * static_cast<float>(side));
        add_vehicle(scene, kinds[i % 4], {x, meadow(x, z) + 0.3f, z});
    }
    scene.check = judge_vehicles;
    return scene;
}

}  // namespace cairn::scenes
