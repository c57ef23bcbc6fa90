/// Scenes as values. The GIL guards them, so that a forked child can use them too.
#include "bindings.hpp"
#include "scene_records.hpp"

namespace cairn::python {

/// Python can move a behaviour between descriptions, but cannot look into one.
struct SealedBehavior {
    std::shared_ptr<const Behavior> behavior;
};

template <>
struct Convert<std::shared_ptr<const Behavior>> {
    static constexpr auto name = const_name("cairn.Behavior");
    static bool matches(nb::handle) { return true; }
    static auto from(nb::handle value) { return Wrapped<SealedBehavior>::from(value).behavior; }
    static nb::object to(const std::shared_ptr<const Behavior>& value) {
        return nb::cast(SealedBehavior{value});
    }
};

/// A `cairn.Items`, which reads and writes one of a description's lists an item at a time.
template <class Item>
struct ItemsOf {
    nb::object view;
};

template <class Item>
struct Convert<ItemsOf<Item>> {
    static constexpr auto name = const_name("cairn.Items[") + Convert<Item>::name + const_name("]");
    static nb::object to(const ItemsOf<Item>& items) { return items.view; }
};

namespace {

using DescClass = nb::class_<SceneDesc>;

/// Converting runs Python code, which may change the list. So no reference into it is held meanwhile.
struct ListAccess {
    std::size_t (*size)(const SceneDesc&);
    nb::object (*get)(const SceneDesc&, std::size_t index);
    /// With no index, it appends. Returns the item's place.
    std::size_t (*put)(SceneDesc&, std::optional<std::size_t> index, nb::handle item);
};

template <auto List, class Item>
constexpr ListAccess access_to{
    [](const SceneDesc& desc) { return (desc.*List).size(); },
    [](const SceneDesc& desc, std::size_t index) { return to_python(Item((desc.*List).at(index))); },
    [](SceneDesc& desc, std::optional<std::size_t> index, nb::handle value) {
        Item item = Convert<Item>::from(value);
        std::vector<Item>& list = desc.*List;
        (index ? list.at(*index) : list.emplace_back()) = std::move(item);
        return index.value_or(list.size() - 1);
    }};

template <auto List>
void bind_list(DescClass& desc, const char* name, const char* doc) {
    using Item = typename std::decay_t<decltype(SceneDesc{}.*List)>::value_type;
    desc.def_prop_rw(
        name,
        [](nb::handle_t<SceneDesc> self) {
            return ItemsOf<Item>{nb::module_::import_("cairn").attr("Items")(self, access_to<List, Item>)};
        },
        [](SceneDesc& self, std::vector<Item> items) { self.*List = std::move(items); }, doc);
}

void bind_desc_lists(nb::module_& module, DescClass& desc) {
    nb::class_<ListAccess>(module, "_ListAccess")
        .def("size", [](const ListAccess& list, const SceneDesc& of) { return list.size(of); })
        .def("get", [](const ListAccess& list, const SceneDesc& of,
                       std::size_t index) { return list.get(of, index); })
        .def(
            "put",
            [](const ListAccess& list, SceneDesc& of, std::optional<std::size_t> index, nb::handle item) {
                return list.put(of, index, item);
            },
            "desc"_a, "index"_a.none(), "item"_a.none());

    bind_list<&SceneDesc::nodes>(desc, "nodes", "A node goes by its place here.");
    bind_list<&SceneDesc::shapes>(desc, "shapes", "For `SharedShape`.");
    bind_list<&SceneDesc::materials>(desc, "materials", "For `NodeCollider.material`.");
    bind_list<&SceneDesc::filters>(desc, "filters", "For `NodeCollider.filter`.");
    bind_list<&SceneDesc::joint_rules>(desc, "joint_rules", "For `NodeJoint.rules`.");
    bind_list<&SceneDesc::meshes>(desc, "meshes", "Reading one copies all its vertices.");
    bind_list<&SceneDesc::appearances>(desc, "appearances", "For `Primitive.appearance`.");
    bind_list<&SceneDesc::skins>(desc, "skins", "For `NodeDesc.skin`.");
    bind_list<&SceneDesc::actuators>(desc, "actuators", "How a robot is meant to be controlled.");
    bind_list<&SceneDesc::animations>(desc, "animations", "For `Scene.play`.");
    bind_list<&SceneDesc::behaviors>(desc, "behaviors", "As they start. Each `Scene` runs its own copies.");
    bind_list<&SceneDesc::notices>(desc, "notices", "Of the importer, and of `infer_bodies`.");
}

void edit_node(SceneDesc& desc, const NodeName& node, const nb::kwargs& fields) {
    const NodeIndex index = node.in(desc);
    const ListAccess& nodes = access_to<&SceneDesc::nodes, NodeDesc>;
    if (index >= desc.nodes.size())
        throw Error(ErrorCode::InvalidArgument, "there is no node " + std::to_string(index));
    nodes.put(desc, index,
              nb::module_::import_("dataclasses").attr("replace")(nodes.get(desc, index), **fields));
}

void bind_desc_edits(DescClass& desc) {
    desc.def("add_node", &SceneDesc::add_node, "node"_a, "Takes a `NodeDesc`, or its fields as keywords.")
        .def(
            "add_node",
            [](SceneDesc& self, const nb::kwargs& fields) {
                return self.add_node(from_keywords<NodeDesc>(fields));
            },
            nb::sig("def add_node(self, **fields: typing.Any) -> int"))
        .def("edit_node", edit_node,
             nb::sig("def edit_node(self, node: int | str, /, **fields: typing.Any) -> None"),
             "Replaces some fields of a `NodeDesc`.")
        .def(
            "add_collider",
            [](SceneDesc& self, const NodeName& node, const ColliderDesc& collider) {
                self.add_collider(node.in(self), collider);
            },
            "node"_a, "collider"_a, "Puts its shape, material and filter into the lists.")
        .def(
            "add_joint",
            [](SceneDesc& self, const NodeName& a, const NodeName& b, const JointType& type) {
                self.add_joint(a.in(self), b.in(self), type);
            },
            "a"_a, "b"_a, "type"_a, "Joins the frames of two nodes, and puts the type into `joint_rules`.")
        .def(
            "clone",
            [](SceneDesc& self, const NodeName& root, const std::optional<NodeName>& parent,
               const Transform& transform) {
                return self.clone(root.in(self), node_in(self, parent), transform);
            },
            "root"_a, "parent"_a.none(), "transform"_a,
            "Copies a node and all below it, with their joints, skins and tracks. Returns the copy of "
            "`root`.")
        .def("articulate", &SceneDesc::articulate, "Has all jointed bodies simulated as articulations.")
        .def("infer_bodies", &SceneDesc::infer_bodies,
             "Gives bodies and colliders to the meshes that have none, and says so in `notices`.");
}

void bind_desc_reads(DescClass& desc) {
    desc.def(
            "find", [](const SceneDesc& self, const std::string& path) { return self.find(path); }, "path"_a,
            "The one node that matches \"name\", \"parent/name\" or \"/root/parent/name\".")
        .def(
            "find_all", [](const SceneDesc& self, const std::string& path) { return self.find_all(path); },
            "path"_a, "All the nodes that match.")
        .def(
            "path_of", [](const SceneDesc& self, NodeIndex node) { return text_of(self.path_of(node)); },
            "node"_a, "A path that `find` takes back to the node, even if names are missing or repeat.")
        .def(
            "world_matrix",
            [](const SceneDesc& self, const NodeName& node) {
                return to_numpy<float>(std::vector{self.world_matrix(node.in(self))}, {16});
            },
            "node"_a, "16 numbers, by columns.")
        .def("__copy__", [](const SceneDesc& self) { return self; })
        .def(
            "__deepcopy__", [](const SceneDesc& self, nb::handle) { return self; }, "memo"_a)
        .def("__repr__", [](const SceneDesc& self) {
            return nb::str("<cairn.SceneDesc of {} nodes>").format(self.nodes.size());
        });
}

}  // namespace

void bind_scene_descs(nb::module_& module) {
    const nb::class_<SealedBehavior> behavior(
        module, "Behavior", "Logic that came with a scene, such as a file's behaviour graph.");

    DescClass desc(module, "SceneDesc", "A scene as a value: what importers make and exporters take.");
    desc.def(nb::init<>(), "Makes one with no nodes.")
        .def_prop_rw(
            "settings", [](const SceneDesc& self) { return self.settings; },
            [](SceneDesc& self, const Settings& settings) { self.settings = settings; },
            "Of the world that simulates it.")
        .def_prop_rw(
            "default_filter", [](const SceneDesc& self) { return self.default_filter; },
            [](SceneDesc& self, const Filter& filter) { self.default_filter = filter; },
            "For colliders that name none.");
    bind_desc_lists(module, desc);
    bind_desc_edits(desc);
    bind_desc_reads(desc);

    module.def(
        "resolve",
        [](const SceneDesc& scene, Flag exact) {
            return with_copy(scene, [&](const SceneDesc& copy) { return resolve(copy, {.exact = exact}); });
        },
        "desc"_a, nb::kw_only(), "exact"_a = false,
        "A scene's physics in world space. With `exact`, a scale that would turn a shape into another is an "
        "error.");
    module.def(
        "describe",
        [](const Guarded<World>& world) { return world.read([](const World& it) { return describe(it); }); },
        "world"_a, "A world as it is now, with a node for each body and a mesh for each shape.");
    module.def("tessellate", tessellate, "shape"_a, "segments"_a = 32, "reach"_a = 100.0,
               "A shape's surface, with normals. An infinite plane reaches `reach` from its origin.");
}

}  // namespace cairn::python
