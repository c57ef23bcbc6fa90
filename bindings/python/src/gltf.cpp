/// Reading scenes, writing glTF, and a file's behaviour graph.
#include <cairn/behavior_graph.hpp>
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>
#include <cairn/load.hpp>

#include "bindings.hpp"
#include "paths.hpp"
#include "scene_records.hpp"

namespace cairn::python {

CAIRN_ENUM(Base, str);
CAIRN_ENUM(GltfSupport, str);
CAIRN_STRUCT(Record, GltfExtension, name, required, support);
CAIRN_STRUCT(Record, GltfInfo, generator, copyright, dialect, extensions, scenes, scene, not_shown);
CAIRN_STRUCT(Record, Glb, bytes, notices);

CAIRN_STRUCT(Record, GraphEvent, id, values);
CAIRN_STRUCT(Record, GraphMessage, time, severity, text);
CAIRN_STRUCT(Record, GraphOutput, events, log, notices, lost);

namespace {

using Path = std::filesystem::path;

/// Finds the scene's graph at each call, and so lasts through revisions.
class GraphOfScene {
public:
    explicit GraphOfScene(const Guarded<Scene>& scene) : scene_(*scene.shared(), scene) {}

    auto with(const auto& work) {
        return scene_.edit([&](Scene& it) {
            BehaviorGraph* graph = behavior_graph(it);
            if (!graph) throw Error(ErrorCode::StaleHandle, "The scene no longer has a behaviour graph");
            return work(*graph);
        });
    }

private:
    Guarded<Scene> scene_;
};

void bind_load_scene(nb::module_& module) {
    using Variants = std::map<std::string, std::string>;
    module.def(
        "load_scene",
        [](const Path& path, Flag allow_outside_folder, std::optional<std::uint32_t> scene, Base base,
           const std::vector<Path>& package_paths, const std::optional<Variants>& variants) {
            const LoadOptions options{allow_outside_folder, scene, base, package_paths,
                                      variants.value_or(Variants())};
            return without_gil([&] { return load_scene(path, options); });
        },
        "path"_a, nb::kw_only(), "allow_outside_folder"_a = false, "scene"_a = nb::none(), "base"_a = "auto",
        "package_paths"_a = nb::tuple(), "variants"_a = nb::none(),
        "Reads a glTF, USD, URDF or MJCF file. `load` also sets the scene in motion.");
}

void bind_gltf_files(nb::module_& module) {
    // This one is first, since bytes would also pass for a path.
    module.def(
        "load_gltf",
        [](const nb::bytes& data, Flag allow_outside_folder, std::optional<std::uint32_t> scene,
           const std::optional<Path>& folder) {
            const std::span bytes(static_cast<const std::byte*>(data.data()), data.size());
            return without_gil([&] {
                return load_gltf(bytes, {allow_outside_folder, scene}, folder.value_or(""));
            });
        },
        "data"_a, nb::kw_only(), "allow_outside_folder"_a = false, "scene"_a = nb::none(),
        "folder"_a = nb::none(),
        "Reads a .gltf or .glb file, by its path or from its bytes. Bytes open no other file unless they are "
        "given a "
        "`folder`. `load` also sets the scene in motion.");
    module.def(
        "load_gltf",
        [](const Path& path, Flag allow_outside_folder, std::optional<std::uint32_t> scene) {
            return without_gil([&] { return load_gltf(path, {allow_outside_folder, scene}); });
        },
        "path"_a, nb::kw_only(), "allow_outside_folder"_a = false, "scene"_a = nb::none());
    module.def("gltf_info", gltf_info, "desc"_a,
               "What a file says of itself. None unless `load_gltf` made the scene.");
    module.def(
        "save_gltf",
        [](const SceneDesc& desc, const Path& path) {
            return with_copy(desc, [&](const SceneDesc& copy) { return save_gltf(copy, path); });
        },
        "desc"_a, "path"_a,
        "Writes a .gltf or a .glb, as the path's extension says, and returns what glTF could not hold "
        "exactly.");
    module.def(
        "to_glb", [](const SceneDesc& desc) { return with_copy(desc, to_glb); }, "desc"_a,
        "What `save_gltf` would write to a .glb.");
}

void bind_behavior_graph(nb::module_& module) {
    nb::class_<GraphOfScene>(module, "BehaviorGraph", "The running KHR_interactivity graph of a scene.")
        .def(
            "send",
            [](GraphOfScene& self, const GraphEvent& event) {
                self.with([&](BehaviorGraph& it) { it.send(event); });
            },
            "event"_a, "The graph receives it in the next step.")
        .def(
            "take_output",
            [](GraphOfScene& self) { return self.with([](BehaviorGraph& it) { return it.take_output(); }); },
            "All since the last call.")
        .def(
            "variable",
            [](GraphOfScene& self, std::uint32_t index) {
                return self.with([&](const BehaviorGraph& it) { return it.variable(index); });
            },
            "index"_a, "By its index in the file.");
    module.def(
        "behavior_graph",
        [](Guarded<Scene>& scene) {
            const bool has_one = scene.edit([](Scene& it) { return behavior_graph(it) != nullptr; });
            return has_one ? nb::cast(GraphOfScene(scene)) : nb::none();
        },
        "scene"_a, nb::sig("def behavior_graph(scene: Scene) -> BehaviorGraph | None"),
        "The scene's graph, if it has one. It lasts through revisions.");
}

}  // namespace

void bind_gltf(nb::module_& module) {
    bind_load_scene(module);
    bind_gltf_files(module);
    bind_behavior_graph(module);
}

}  // namespace cairn::python
