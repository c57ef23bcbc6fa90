/// The public `Scene`: it checks its arguments, and hands them to the stage.
#include <algorithm>
#include <cairn/scene.hpp>
#include <map>

#include "geometry/refusal.hpp"
#include "scene/stage/stage.hpp"

namespace cairn {
namespace {

namespace live = core::scene::live;
using core::refuse;
using core::scene::check_node;

const live::Playhead& playhead_of(const live::Rig& rig, std::uint32_t animation) {
    if (animation >= rig.playheads.size()) {
        refuse("there is no animation " + std::to_string(animation) + " among the scene's " +
               std::to_string(rig.playheads.size()));
    }
    return rig.playheads[animation];
}

live::Property property_at(const live::Rig& rig, std::string_view pointer) {
    const std::optional<live::Property> property = live::Property::find(rig, pointer);
    if (!property) refuse("the scene has no property " + core::scene::in_quotes(pointer));
    return *property;
}

template <class Handle>
std::optional<NodeIndex> confirmed(std::optional<NodeIndex> node, const std::vector<Handle>& of_node,
                                   Handle handle) {
    return std::ranges::count(of_node, handle) != 0 ? node : std::nullopt;
}

/// For changes that may fail half way, as when new geometry runs out of memory, which no check foresees.
void all_or_nothing(World& world, const std::function<void()>& change) {
    const Checkpoint before = world.checkpoint();
    try {
        change();
    } catch (const Error&) {
        world.restore(before);
        throw;
    }
}

}  // namespace

Scene::Scene(SceneDesc desc, const SceneOptions& options)
    : stage_(std::make_unique<core::Stage>(std::move(desc), options)) {}
Scene::~Scene() = default;
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;

World& Scene::world() { return stage_->world; }
const World& Scene::world() const { return stage_->world; }
const SceneDesc& Scene::description() const { return stage_->show.rig.desc; }
SceneDesc Scene::current() const { return live::describe_now(stage_->show, world()); }
std::uint64_t Scene::revision() const { return stage_->revision; }

std::vector<Notice> Scene::notices() const {
    std::vector<Notice> all = description().notices;
    for (const Notice& own : stage_->show.rig.notices) all.push_back(own);
    return all;
}

std::optional<Body> Scene::body(NodeIndex node) const {
    check_node(description(), node);
    const live::Rig& rig = stage_->show.rig;
    const std::optional<Body> body = rig.attachments[node].body;
    return body && rig.layout->owners[node].active && world().contains(*body) ? body : std::nullopt;
}

std::vector<Collider> Scene::colliders(NodeIndex node) const {
    check_node(description(), node);
    std::vector<Collider> handles;
    for (const live::BoundCollider& collider : stage_->show.rig.parts[node].colliders) {
        if (world().contains(collider.handle)) handles.push_back(collider.handle);
    }
    return handles;
}

std::vector<Joint> Scene::joints(NodeIndex node) const {
    check_node(description(), node);
    std::vector<Joint> handles;
    for (const live::BoundJoint& joint : stage_->show.rig.parts[node].joints) {
        std::ranges::copy_if(joint.handles, std::back_inserter(handles),
                             [&](Joint handle) { return world().contains(handle); });
    }
    return handles;
}

std::vector<std::uint32_t> Scene::actuator_rows() const {
    std::map<std::pair<Joint, Coordinate>, std::uint32_t> row_of;
    std::uint32_t row = 0;
    for (const Articulation articulation : world().articulations()) {
        for (const Dof& dof : world().layout(articulation).dofs) row_of[{dof.joint, dof.coordinate}] = row++;
    }
    std::vector<std::uint32_t> rows;
    for (const Actuator& actuator : description().actuators) {
        const std::vector<Joint> own = joints(actuator.joint);
        const auto found = own.empty() ? row_of.end() : row_of.find({own.front(), actuator.coordinate});
        if (found == row_of.end()) refuse("the actuator '" + actuator.name + "' drives no articulation");
        rows.push_back(found->second);
    }
    return rows;
}

std::optional<NodeIndex> Scene::node(Body body) const {
    const live::Rig& rig = stage_->show.rig;
    const std::optional<NodeIndex> node = rig.body_nodes.find(body.index);
    return node && rig.parts[*node].body == body ? node : std::nullopt;
}

std::optional<NodeIndex> Scene::node(Collider collider) const {
    const std::optional<NodeIndex> node = stage_->show.rig.collider_nodes.find(collider.index);
    return node ? confirmed(node, colliders(*node), collider) : std::nullopt;
}

std::optional<NodeIndex> Scene::node(Joint joint) const {
    const std::optional<NodeIndex> node = stage_->show.rig.joint_nodes.find(joint.index);
    return node ? confirmed(node, joints(*node), joint) : std::nullopt;
}

void Scene::step() { stage_->step(*this); }
Update Scene::update(double elapsed) { return stage_->update(*this, elapsed); }
double Scene::dt() const { return stage_->options.dt; }
double Scene::time() const { return stage_->show.clock.time(); }

std::uint32_t Scene::before_step(std::function<void(Scene&)> callback) {
    return stage_->add_callback({.before = std::move(callback)});
}
std::uint32_t Scene::after_step(std::function<void(Scene&, const Events&)> callback) {
    return stage_->add_callback({.after = std::move(callback)});
}
void Scene::remove_callback(std::uint32_t callback) { stage_->remove_callback(callback); }
Events Scene::take_events() { return stage_->show.backlog.take(world().take_events()); }

std::vector<Behavior*> Scene::behaviors() {
    std::vector<Behavior*> running;
    running.reserve(stage_->show.behaviors.size());
    for (const std::shared_ptr<Behavior>& behavior : stage_->show.behaviors)
        running.push_back(behavior.get());
    return running;
}

std::span<const Attachment> Scene::attachments() const { return stage_->show.rig.attachments; }

std::vector<Mat4> Scene::world_matrices(float alpha) const {
    core::check_range("alpha", alpha, 0, 1);
    const live::Show& show = stage_->show;
    return live::world_matrices(show.rig, world(), show.player.glides(), dt(), time() == 0 ? 1 : alpha);
}

Transform Scene::transform(NodeIndex node) const {
    check_node(description(), node);
    return live::transform_now(stage_->show.rig, world(), node);
}

void Scene::set_transform(NodeIndex node, const Transform& transform) {
    check_node(description(), node);
    live::Edit edit(stage_->show.rig, world());
    edit.move(node, transform);
    edit.commit();
}

Owner Scene::owner(NodeIndex node) const {
    check_node(description(), node);
    const live::Rig& rig = stage_->show.rig;
    return rig.role(rig.layout->anchors[node].value_or(node)).owner;
}

void Scene::set_owner(NodeIndex node, std::optional<Owner> owner) {
    if (!body(node)) refuse(core::scene::label(description(), node) + ": no body carries it");
    if (owner && std::uint32_t(*owner) > std::uint32_t(Owner::Physics)) refuse("owner is not an Owner");
    live::Rig& rig = stage_->show.rig;
    std::map<NodeIndex, Owner> chosen = rig.claims.chosen;
    chosen.erase(*rig.layout->anchors[node]);
    if (owner) chosen.emplace(*rig.layout->anchors[node], *owner);
    if (chosen == rig.claims.chosen) return;

    live::Edit edit(rig, world());
    edit.set(rig.claims.chosen, std::move(chosen));
    edit.recast();
    edit.commit();
}

void Scene::play(std::uint32_t animation, const Playback& playback) {
    live::Playhead playhead = playhead_of(stage_->show.rig, animation);
    playhead.play(playback);
    stage_->show.player.start(stage_->show.rig, world(), animation, playhead);
}

void Scene::pause(std::uint32_t animation, bool paused) {
    live::Playhead playhead = playhead_of(stage_->show.rig, animation);
    playhead.pause(paused);
    stage_->show.rig.playheads[animation] = playhead;
}

void Scene::seek(std::uint32_t animation, double time) {
    live::Playhead playhead = playhead_of(stage_->show.rig, animation);
    playhead.seek(time);
    stage_->show.player.start(stage_->show.rig, world(), animation, playhead);
}

void Scene::stop(std::uint32_t animation) {
    if (playhead_of(stage_->show.rig, animation).state() == PlayState::Stopped) return;
    stage_->show.player.stop(stage_->show.rig, world(), animation);
}

AnimationState Scene::animation(std::uint32_t animation) const {
    const live::Playhead& playhead = playhead_of(stage_->show.rig, animation);
    return {playhead.state(), playhead.time(), playhead.duration()};
}

std::optional<PropertyInfo> Scene::property(std::string_view pointer) const {
    const std::optional<live::Property> property = live::Property::find(stage_->show.rig, pointer);
    return property ? std::optional(property->info()) : std::nullopt;
}

std::vector<double> Scene::get(std::string_view pointer) const {
    return property_at(stage_->show.rig, pointer).read(stage_->show.rig, world());
}

void Scene::set(std::string_view pointer, std::span<const double> value) {
    const live::Property property = property_at(stage_->show.rig, pointer);
    try {
        live::Edit edit(stage_->show.rig, world());
        property.write(edit, value);
        edit.commit();
    } catch (const Error& error) {
        core::scene::blame(std::string(pointer), error);
    }
}

NodeIndex Scene::clone(NodeIndex root, std::optional<NodeIndex> parent, const Transform& transform) {
    live::Show next = stage_->show;
    NodeIndex copy = 0;
    all_or_nothing(world(), [&] { copy = live::add_clone(next, world(), root, parent, transform); });
    stage_->show = std::move(next);
    ++stage_->revision;
    return copy;
}

void Scene::reset() { stage_->reopen(stage_->show.authored, false); }

void Scene::rebuild(SceneDesc desc, bool keep_state) {
    stage_->reopen(std::make_shared<const SceneDesc>(std::move(desc)), keep_state);
}

void Scene::recook() {
    live::Rig next = stage_->show.rig;
    all_or_nothing(world(), [&] {
        live::Edit edit(next, world());
        edit.recook();
        edit.commit();
    });
    stage_->show.rig = std::move(next);
    ++stage_->revision;
}

void Scene::restore(const Capture& capture) {
    stage_->replace(capture.stage_->show.copy(), capture.stage_->world);
}

Capture Scene::capture() const {
    return Capture(std::make_shared<const core::CapturedStage>(
        core::CapturedStage{stage_->show.copy(), world().snapshot()}));
}

}  // namespace cairn
