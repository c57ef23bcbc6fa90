/// Node trees, glTF, and the built-in scenes.
#include "bindings/web/native/calls.hpp"
#include "scenes/scene.hpp"

namespace cairn::web {

/// A scene of `cairn scenes`, for `World::add_bodies` and `World::add_indexed_joints`.
struct BuiltInScene {
    Settings settings{};
    std::vector<BodyDesc> bodies{};
    std::vector<IndexedJoint> joints{};
    std::vector<IndexedArticulation> articulations{};
    std::vector<scenes::PlacedVehicle> vehicles{};
    std::vector<scenes::PlacedCharacter> characters{};
    std::vector<scenes::PlacedBreakable> breakables{};
    std::vector<scenes::PlacedDeformable> deformables{};
    scenes::PlacedContinuum continuum{};
    std::uint32_t worlds = 0;  ///< If not 0, it is meant for an ensemble of so many copies.
    double dt = 0;
    std::uint32_t steps = 0;  ///< Its quality is judged after so many.
};

struct BuiltInName {
    std::string name{};  ///< Ends in ":N" if it takes a count.
    std::string summary{};
};

/// One figure of a quality check. With no limit it is only reported.
struct Measure {
    std::string name{};
    double value = 0;
    std::string unit{};
    std::optional<double> at_least{}, at_most{};
    bool passed = false;
};

}  // namespace cairn::web

namespace cairn::c {
CAIRN_TWIN_STRUCT(scenes::PlacedVehicle, scenes::PlacedVehicle, chassis, wheels, desc, controls);
CAIRN_TWIN_STRUCT(scenes::PlacedCharacter, scenes::PlacedCharacter, body, desc, velocity);
CAIRN_TWIN_STRUCT(scenes::PlacedBreakable, scenes::PlacedBreakable, body, desc);
CAIRN_TWIN_STRUCT(scenes::PlacedHold, scenes::PlacedHold, vertices, body);
CAIRN_TWIN_STRUCT(scenes::PlacedDeformable, scenes::PlacedDeformable, desc, pose, velocity, holds);
CAIRN_TWIN_STRUCT(scenes::PlacedContinuum, scenes::PlacedContinuum, medium, particles, emitters, wind, heat,
                  probes);
CAIRN_TWIN_STRUCT(scenes::ContinuumState, scenes::ContinuumState, groups, winds);
CAIRN_WEB_STRUCT(BuiltInScene, settings, bodies, joints, articulations, vehicles, characters, breakables,
                 deformables, continuum, worlds, dt, steps);
CAIRN_WEB_STRUCT(BuiltInName, name, summary);
CAIRN_WEB_STRUCT(Measure, name, value, unit, at_least, at_most, passed);
}  // namespace cairn::c

namespace cairn::web {
namespace {

std::vector<BuiltInName> built_in_names() {
    std::vector<BuiltInName> names;
    for (const scenes::SceneInfo& info : scenes::catalog())
        names.push_back({std::string(info.name), std::string(info.summary)});
    return names;
}

BuiltInScene built_in_scene(std::string_view name) {
    scenes::Scene scene = scenes::make_scene(name);
    return {scene.settings,
            std::move(scene.bodies),
            std::move(scene.joints),
            std::move(scene.articulations),
            std::move(scene.vehicles),
            std::move(scene.characters),
            std::move(scene.breakables),
            std::move(scene.deformables),
            std::move(scene.continuum),
            scene.worlds,
            scene.dt,
            scene.steps};
}

void check_states_of(std::span<const scenes::PlacedDeformable> placed,
                     std::span<const DeformableState> states) {
    const auto fits = [](const scenes::PlacedDeformable& each, const DeformableState& state) {
        return state.positions.size() == scenes::mesh_of(each).vertices().size();
    };
    if (!std::ranges::equal(placed, states, fits))
        throw Error(ErrorCode::InvalidArgument, "give the states of the scene's " +
                                                    std::to_string(placed.size()) + " deformables, in order");
}

void check_state_of(const scenes::PlacedContinuum& placed, const scenes::ContinuumState& state) {
    const std::size_t groups = placed.particles.size() + placed.emitters.size();
    if (state.groups.size() != groups || state.winds.size() != placed.probes.size())
        throw Error(ErrorCode::InvalidArgument, "give the states of the scene's " + std::to_string(groups) +
                                                    " groups of particles, and the wind at its " +
                                                    std::to_string(placed.probes.size()) + " probes");
}

std::vector<Measure> judge(std::string_view name, std::span<const BodyState> states,
                           const std::optional<std::vector<DeformableState>>& deformables,
                           const scenes::ContinuumState& continuum) {
    const scenes::Scene scene = scenes::make_scene(name);
    const std::uint64_t expected = std::uint64_t{scene.bodies.size()} * std::max(scene.worlds, 1u);
    if (scene.breakables.empty() ? states.size() != expected : states.size() <= expected) {
        throw Error(ErrorCode::InvalidArgument,
                    "the scene has " + std::to_string(expected) +
                        (scene.breakables.empty() ? " bodies, not " : " bodies and their fragments, not ") +
                        std::to_string(states.size()));
    }
    const auto shapes = deformables ? *deformables : std::span<const DeformableState>();
    check_states_of(scene.deformables, shapes);
    check_state_of(scene.continuum, continuum);
    std::vector<Measure> measures;
    for (const scenes::Measure& each : scenes::quality_of(scene, states, shapes, continuum).measures)
        measures.push_back({each.name, each.value, each.unit, each.at_least, each.at_most, each.passed()});
    return measures;
}

template <class Binder>
void bind_built_in(Binder& calls) {
    calls.add("Cairn.builtInScenes()", &built_in_names);
    calls.add("Cairn.builtInScene(name)", &built_in_scene, R"(Takes "pyramid", "pile:10k" and so on.)");
    calls.add("Cairn.judgeBuiltInScene(name, states, deformables?, continuum?)", &judge,
              "Its quality check after its last step, on the states of its bodies and then their fragments, "
              "of its deformables, and of its particles and its wind at the probes.");
}

template <class Binder>
void bind_descriptions(Binder& calls) {
    calls.add("Cairn.createSceneDesc(contents?)",
              [](const c::SceneContents& contents) { return SceneDesc(contents); });
    calls.add(
        "Cairn.parseGltf(bytes, options?)",
        [](std::span<const std::byte> bytes, const GltfOptions& options) {
            return load_gltf(bytes, options);
        },
        "Reads a .glb or .gltf that names no other file. `loadGltf` reads any.");
    calls.add("Cairn.describe(world)", &describe, always);
    calls.add("Cairn.tessellate(shape, segments?, reach?)",
              [](const Shape& shape, std::optional<std::uint32_t> segments, std::optional<float> reach) {
                  return tessellate(shape, segments.value_or(32), reach.value_or(100));
              });
    calls.add(
        "Cairn.shareMesh(mesh)",
        [](const SceneMesh& mesh) { return std::make_shared<const SceneMesh>(mesh); },
        "For a description's `meshes`.");
    calls.add("SharedMesh.contents()", [](const c::SharedMesh& mesh) { return *mesh; });
    calls.add(
        "Cairn.shareImage(bytes)",
        [](const std::vector<std::byte>& bytes) {
            return std::make_shared<const std::vector<std::byte>>(bytes);
        },
        "For a texture's `bytes`.");
    calls.add("SharedImage.bytes()", [](const c::SharedImage& image) { return *image; });

    calls.add(
        "SceneDesc.contents()", [](const SceneDesc& desc) { return c::SceneContents{desc}; },
        "A copy of all that it holds. `createSceneDesc` takes it back.");
    calls.add("SceneDesc.notices()", [](const SceneDesc& desc) { return desc.notices; });
    calls.add("SceneDesc.addNode(node)", &SceneDesc::add_node);
    calls.add("SceneDesc.addCollider(node, collider)", &SceneDesc::add_collider);
    calls.add("SceneDesc.addJoint(a, b, type)", &SceneDesc::add_joint);
    calls.add("SceneDesc.find(path)", &SceneDesc::find);
    calls.add("SceneDesc.findAll(path)", &SceneDesc::find_all);
    calls.add("SceneDesc.pathOf(node)", &SceneDesc::path_of);
    calls.add("SceneDesc.worldMatrix(node)", &SceneDesc::world_matrix);
    calls.add("SceneDesc.clone(root, parent, transform)", &SceneDesc::clone);
    calls.add("SceneDesc.articulate()", &SceneDesc::articulate);
    calls.add("SceneDesc.inferBodies()", &SceneDesc::infer_bodies);
    calls.add("SceneDesc.resolve(options?)", &resolve, "Its physics in world space, with notices.");
    calls.add("SceneDesc.gltfInfo()", &gltf_info, "What its file says of itself, if it came from one.");
    calls.add("SceneDesc.toGlb()", &to_glb, "A .glb file, and what glTF could not hold exactly.");
    calls.add("SceneDesc.toUsda()", &to_usda, "A .usda file, and what USD could not hold exactly.");
}

BehaviorGraph& graph_of(Scene& scene) {
    BehaviorGraph* graph = behavior_graph(scene);
    if (graph == nullptr) throw Error(ErrorCode::InvalidArgument, "the scene has no behaviour graph");
    return *graph;
}

template <class Binder>
void bind_scripts(Binder& calls) {
    calls.add("Scene.beforeStep(callback)", [](Scene& scene, const Callback& callback) {
        return scene.before_step([callback](Scene& /*scene*/) { callback({}); });
    });
    calls.add("Scene.afterStep(callback)", [](Scene& scene, const Callback& callback) {
        return scene.after_step([callback](Scene& /*scene*/, const Events& events) { callback(events); });
    });
    calls.add("Scene.removeCallback(callback)", &Scene::remove_callback);

    calls.add("Scene.hasGraph()", [](Scene& scene) { return behavior_graph(scene) != nullptr; });
    calls.add(
        "Scene.sendToGraph(event)",
        [](Scene& scene, const GraphEvent& event) { graph_of(scene).send(event); },
        "The behaviour graph receives it in the next step.");
    calls.add("Scene.takeGraphOutput()", [](Scene& scene) { return graph_of(scene).take_output(); });
    calls.add("Scene.graphVariable(index)",
              [](Scene& scene, std::uint32_t index) { return graph_of(scene).variable(index); });

    calls.add("Scene.play(animation, playback?)", &Scene::play, sometimes);
    calls.add(
        "Scene.pause(animation, paused?)",
        [](Scene& scene, std::uint32_t animation, std::optional<bool> paused) {
            scene.pause(animation, paused.value_or(true));
        },
        sometimes);
    calls.add("Scene.seek(animation, time)", &Scene::seek, sometimes);
    calls.add("Scene.stop(animation)", &Scene::stop, sometimes);
    calls.add("Scene.animation(animation)", &Scene::animation);

    calls.add("Scene.property(pointer)", &Scene::property);
    calls.add("Scene.get(pointer)", &Scene::get, sometimes);
    calls.add("Scene.set(pointer, value)", overload<std::string_view, std::span<const double>>(&Scene::set),
              sometimes);
}

template <class Binder>
void bind_running(Binder& calls) {
    calls.add(
        "Cairn.createScene(desc, options?)",
        [](const SceneDesc& desc, const SceneOptions& options) { return Scene(desc, with_variant(options)); },
        sometimes);
    calls.add("Scene.world", [](const Shared<Scene>& scene) {
        return Shared<World>{{scene.object, &scene.object->world()}};
    });
    calls.add("Scene.description()", &Scene::description);
    calls.add("Scene.current()", &Scene::current, always);
    calls.add("Scene.notices()", &Scene::notices);
    calls.add("Scene.revision()", &Scene::revision);

    calls.add("Scene.find(path)", &Scene::find);
    calls.add("Scene.body(node)", &Scene::body);
    calls.add("Scene.colliders(node)", &Scene::colliders);
    calls.add("Scene.joints(node)", &Scene::joints);
    calls.add("Scene.actuatorRows()", &Scene::actuator_rows);
    calls.add("Scene.nodeOfBody(body)", overload<Body>(&Scene::node));
    calls.add("Scene.nodeOfCollider(collider)", overload<Collider>(&Scene::node));
    calls.add("Scene.nodeOfJoint(joint)", overload<Joint>(&Scene::node));

    calls.add("Scene.step()", &Scene::step, always);
    calls.add("Scene.update(elapsed, into?)", &Scene::update, always);
    calls.add("Scene.dt", &Scene::dt);
    calls.add("Scene.time()", &Scene::time);
    calls.add("Scene.takeEvents()", &Scene::take_events, always);

    calls.add("Scene.attachments()", [](const Scene& scene) {
        return std::vector(scene.attachments().begin(), scene.attachments().end());
    });
    calls.add(
        "Scene.worldMatrices(alpha?, into?)",
        [](const Scene& scene, std::optional<float> alpha) {
            return scene.world_matrices(alpha.value_or(1));
        },
        always);
    calls.add("Scene.transform(node)", &Scene::transform, always);
    calls.add("Scene.setTransform(node, transform)", &Scene::set_transform, sometimes);
    calls.add("Scene.owner(node)", &Scene::owner);
    calls.add("Scene.setOwner(node, owner)", &Scene::set_owner, sometimes);

    calls.add("Scene.clone(root, parent, transform)", &Scene::clone, always);
    calls.add("Scene.reset()", &Scene::reset, always);
    calls.add(
        "Scene.rebuild(desc, keepState?)",
        [](Scene& scene, const SceneDesc& desc, std::optional<bool> keep_state) {
            scene.rebuild(desc, keep_state.value_or(true));
        },
        always);
    calls.add("Scene.recook()", &Scene::recook, always);
    calls.add("Scene.capture()", &Scene::capture, always);
    calls.add("Scene.restore(capture)", &Scene::restore, always);
    calls.add("Scene.bake(options?)", &bake, always,
              "Steps the scene, and returns it with its motion as one animation.");
}

}  // namespace

template <class Binder>
void bind_scenes(Binder& calls) {
    bind_built_in(calls);
    bind_descriptions(calls);
    bind_running(calls);
    bind_scripts(calls);
}

CAIRN_FOR_BOTH_BINDERS(bind_scenes);

}  // namespace cairn::web
