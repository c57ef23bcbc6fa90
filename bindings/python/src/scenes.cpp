/// Scenes in motion.
#include "bindings.hpp"
#include "scene_records.hpp"

namespace cairn::python {

/// A number, or several.
struct PropertyValue {
    std::vector<double> numbers{};
};

template <>
struct Convert<PropertyValue> {
    static constexpr auto name = const_name("float | numpy.typing.ArrayLike");
    static bool matches(nb::handle) { return true; }
    static PropertyValue from(nb::handle value) { return {Convert<Numbers<double>>::from(value).values}; }
};

namespace {

using SceneSelf = Guarded<Scene>;
using SceneClass = nb::class_<SceneSelf>;

/// Makes a method that takes a node's index into one that also takes its path.
template <class Result>
auto by_node(Result (Scene::*method)(NodeIndex) const) {
    return [method](const SceneSelf& self, const NodeName& node) {
        return self.read([&](const Scene& it) { return (it.*method)(node.in(it.description())); });
    };
}

template <class Value, class Parameter>
auto by_node(void (Scene::*method)(NodeIndex, Parameter)) {
    return [method](SceneSelf& self, const NodeName& node, const Value& value) {
        self.edit([&](Scene& it) { (it.*method)(node.in(it.description()), value); });
    };
}

/// They are kept by number in the Python object, where the garbage collector sees those that refer to it.
nb::dict callbacks_of(nb::handle scene) {
    return nb::cast<nb::dict>(scene.attr("__dict__").attr("setdefault")("_callbacks", nb::dict()));
}

/// Only a call on the Python object steps the scene, so that object is alive whenever the callback runs.
template <class... Extra>
auto adding(std::uint32_t (Scene::*add)(std::function<void(Scene&, const Extra&...)>)) {
    return [add](nb::handle_t<SceneSelf> self, const nb::callable& callback) {
        auto& scene = nb::cast<SceneSelf&>(self);
        const auto number = std::make_shared<std::uint32_t>();
        const auto relay = [number, owner = nb::handle(self), turn = scene.turn().get()](Scene&,
                                                                                         Extra... extra) {
            turn->call_back([&] {
                const nb::object found = callbacks_of(owner).attr("get")(*number);
                if (!found.is_none()) found(owner, extra...);
            });
        };
        scene.edit([&](Scene& it) { *number = (it.*add)(relay); });
        callbacks_of(self)[nb::int_(*number)] = callback;
        return *number;
    };
}

void bind_scene_running(SceneClass& scene) {
    scene
        .def(
            "__init__",
            [](SceneSelf* self, const SceneDesc& desc, const DeviceOptions& device,
               const std::optional<MemoryOptions>& memory, double dt, std::uint32_t max_steps, Flag exact) {
                const SceneOptions options{device, memory.value_or(MemoryOptions{}), dt, max_steps, exact};
                new (self) Guarded(
                    with_copy(desc, [&](SceneDesc& copy) { return Scene(std::move(copy), options); }));
            },
            "desc"_a, nb::kw_only(), "device"_a = "auto", "memory"_a = nb::none(), "dt"_a = SceneOptions{}.dt,
            "max_steps"_a = SceneOptions{}.max_steps, "exact"_a = false,
            "Sets a copy of the description in motion. One `update` takes at most `max_steps`.")
        .def_prop_ro(
            "world",
            [](SceneSelf& self) {
                return Guarded<World>(*self.edit([](Scene& it) { return &it.world(); }), self);
            },
            nb::rv_policy::move, "The same world through all revisions.")
        .def_prop_ro("dt", guarded(&Scene::dt), "The length of a step, in seconds.")
        .def_prop_ro("time", guarded(&Scene::time), "Seconds simulated.")
        .def_prop_ro(
            "revision", guarded(&Scene::revision),
            "Grows at each reset, rebuild, restore, clone and recooking, which change the handles of bodies.")
        .def("step", guarded(&Scene::step),
             "One step of `dt`: animations, callbacks and behaviours, and then the world.")
        .def("update", guarded(&Scene::update), "elapsed"_a,
             "Takes as many steps as the time since the last call pays for.")
        .def("before_step", adding<>(&Scene::before_step), "callback"_a,
             nb::sig("def before_step(self, callback: collections.abc.Callable[[Scene], object]) -> int"),
             "Calls it in each step, after animations are sampled. Returns a number for `remove_callback`.")
        .def("after_step", adding<Events>(&Scene::after_step), "callback"_a,
             nb::sig("def after_step(self, callback: collections.abc.Callable[[Scene, cairn.Events], "
                     "object]) -> int"),
             "Calls it after each step, with that step's events. Returns a number for `remove_callback`.")
        .def(
            "remove_callback",
            [](nb::handle_t<SceneSelf> self, std::uint32_t callback) {
                guarded (&Scene::remove_callback)(nb::cast<SceneSelf&>(self), callback);
                callbacks_of(self).attr("pop")(callback, nb::none());
            },
            "callback"_a, nb::sig("def remove_callback(self, callback: int) -> None"),
            "It may be the one that is running.")
        .def("take_events", guarded(&Scene::take_events),
             "Use this and not the world's, whose events callbacks and behaviours take.");
}

void bind_scene_nodes(SceneClass& scene) {
    scene
        .def("description", guarded(&Scene::description),
             "A copy: as authored, edited and animated, but without what physics has done.")
        .def("current", guarded(&Scene::current), "With that too: simulating it continues this motion.")
        .def("notices", guarded(&Scene::notices), "The importer's, and its own.")
        .def("find", guarded(&Scene::find), "path"_a, "As `SceneDesc.find`.")
        .def(
            "path_of",
            [](const SceneSelf& self, NodeIndex node) {
                return text_of(self.read([&](const Scene& it) { return it.description().path_of(node); }));
            },
            "node"_a, "As `SceneDesc.path_of`.")
        .def("body", by_node(&Scene::body), "node"_a, "The body that carries the node, if any.")
        .def("colliders", by_node(&Scene::colliders), "node"_a, "Those that the node makes.")
        .def("joints", by_node(&Scene::joints), "node"_a, "Those that the node makes.")
        .def("actuator_rows", guarded(&Scene::actuator_rows),
             "For each actuator, the row of its dof in an ensemble's arrays.")
        .def("node", overload<Body>(&Scene::node), "handle"_a,
             "None for what was added to the world directly.")
        .def("node", overload<Collider>(&Scene::node), "handle"_a)
        .def("node", overload<Joint>(&Scene::node), "handle"_a)
        .def(
            "attachments",
            [](const SceneSelf& self) {
                return self.read([](const Scene& it) {
                    const std::span<const Attachment> all = it.attachments();
                    return std::vector(all.begin(), all.end());
                });
            },
            "One for each node. It reads nothing from the device.")
        .def(
            "world_matrices",
            [](const SceneSelf& self, float alpha) {
                const std::vector<Mat4> matrices = guarded(&Scene::world_matrices)(self, alpha);
                return to_numpy<float>(matrices, {matrices.size(), 16});
            },
            "alpha"_a = 1.0, "(node, 16), by columns, at `alpha` from the step before the last to the last.")
        .def("transform", by_node(&Scene::transform), "node"_a, "In the parent, as it is now.")
        .def("set_transform", by_node<Transform>(&Scene::set_transform), "node"_a, "transform"_a,
             "Bodies that animation owns travel there in the next step, and others are teleported.")
        .def("owner", by_node(&Scene::owner), "node"_a, "Who says where the node's body is.")
        .def("set_owner", by_node<std::optional<Owner>>(&Scene::set_owner), "node"_a, "owner"_a.none(),
             "The body keeps its pose. None gives it back to its default.");
}

void bind_scene_animation(SceneClass& scene) {
    scene
        .def("play", guarded(&Scene::play), "animation"_a, "playback"_a,
             "Takes a `Playback`, or its fields as keywords.")
        .def(
            "play",
            [](SceneSelf& self, std::uint32_t animation, const nb::kwargs& fields) {
                guarded (&Scene::play)(self, animation, from_keywords<Playback>(fields));
            },
            nb::sig("def play(self, animation: int, /, **fields: typing.Any) -> None"))
        .def("pause", guarded(&Scene::pause), "animation"_a, "paused"_a = true,
             "It still owns what it moves.")
        .def("seek", guarded(&Scene::seek), "animation"_a, "time"_a, "In the animation's own seconds.")
        .def("stop", guarded(&Scene::stop), "animation"_a,
             "Hands its bodies back. Dynamic ones keep their velocity.")
        .def("animation", guarded(&Scene::animation), "animation"_a, "How far it has played.")
        .def("property_info", guarded(&Scene::property), "pointer"_a, "None if there is no such property.")
        .def("get", guarded(&Scene::get), "pointer"_a,
             "A property's numbers, by a pointer of glTF's object model such as \"/nodes/3/motion/mass\".")
        .def(
            "set",
            [](SceneSelf& self, const std::string& pointer, const PropertyValue& value) {
                self.edit([&](Scene& it) { it.set(pointer, value.numbers); });
            },
            "pointer"_a, "value"_a, "Takes a number, or several.");
}

void bind_scene_revisions(SceneClass& scene) {
    scene
        .def(
            "clone",
            [](SceneSelf& self, const NodeName& root, const std::optional<NodeName>& parent,
               const Transform& transform) {
                return self.edit([&](Scene& it) {
                    return it.clone(root.in(it.description()), node_in(it.description(), parent), transform);
                });
            },
            "root"_a, "parent"_a.none(), "transform"_a, "As `SceneDesc.clone`, while the rest moves on.")
        .def("reset", guarded(&Scene::reset), "Goes back to the start.")
        .def("rebuild", guarded(&Scene::rebuild), "desc"_a, "keep_state"_a = true,
             "With `keep_state`, the bodies that physics owns keep their pose and velocity, if their path "
             "remains.")
        .def("recook", guarded(&Scene::recook),
             "Cooks skinned and morphed collision meshes again, as they are now.")
        .def("capture", guarded(&Scene::capture), "All that the scene is now.")
        .def("restore", guarded(&Scene::restore), "capture"_a, "Goes back to a capture.");
}

}  // namespace

void bind_scenes(nb::module_& module) {
    const nb::class_<Capture> capture(module, "Capture", "All that a scene was at one moment.");
    SceneClass scene(module, "Scene", nb::dynamic_attr(), nb::is_weak_referenceable(),
                     "Keeps a world in step with a node tree. A node goes by its index or its path.");
    bind_scene_running(scene);
    bind_scene_nodes(scene);
    bind_scene_animation(scene);
    bind_scene_revisions(scene);

    module.def(
        "bake",
        [](SceneSelf& moving, std::uint32_t steps, std::uint32_t every) {
            return moving.edit([&](Scene& it) { return bake(it, {.steps = steps, .every = every}); });
        },
        "scene"_a, nb::kw_only(), "steps"_a = BakeOptions{}.steps, "every"_a = BakeOptions{}.every,
        "Steps the scene, and returns it with its motion as one animation, with a key at `every` step, and "
        "no physics.");
}

}  // namespace cairn::python
