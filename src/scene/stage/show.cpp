#include "scene/stage/show.hpp"

#include "geometry/refusal.hpp"
#include "scene/paths.hpp"
#include "scene/stage/spawn.hpp"

namespace cairn::core::scene::live {
namespace {

using Matches = std::vector<std::optional<NodeIndex>>;

void cue_animations(Show& show, const Rig* before) {
    const std::vector<Animation>& animations = show.rig.desc.animations;
    std::vector<std::uint32_t> active;
    for (std::uint32_t i = 0; i < animations.size(); ++i) {
        const Animation& animation = animations[i];
        Playhead& playhead = show.rig.playheads.emplace_back(animation);
        const bool goes_on = before != nullptr && i < before->playheads.size() &&
                             before->desc.animations[i].name == animation.name &&
                             before->playheads[i].duration() == playhead.duration();
        try {
            if (goes_on) {
                playhead = before->playheads[i];
            } else if (animation.autoplay) {
                playhead.play(animation.playback);
            }
        } catch (const Error& error) {
            blame(label("animations", i, animation.name), error);
        }
        if (playhead.state() != PlayState::Stopped) active.push_back(i);
    }
    show.player.cue(std::move(active));
}

void keep_chosen_owners(Rig& rig, const Rig& before, const Matches& matches) {
    for (NodeIndex node = 0; node < matches.size(); ++node) {
        const auto chosen =
            matches[node] ? before.claims.chosen.find(*matches[node]) : before.claims.chosen.end();
        if (chosen != before.claims.chosen.end() && rig.is_body(node))
            rig.claims.chosen[node] = chosen->second;
    }
}

/// A mended joint would snatch its bodies back from wherever they have got to.
void keep_joints_parted(Show& show, const Performance& before, const Matches& matches) {
    std::set<JointPlace> parted = parted_joints(before.show.rig, before.world);
    parted.insert(before.show.parted.begin(), before.show.parted.end());
    for (NodeIndex node = 0; node < matches.size(); ++node) {
        std::vector<NodeJoint>& joints = show.rig.desc.nodes[node].joints;
        for (std::uint32_t slot = 0; matches[node] && slot < joints.size(); ++slot) {
            if (!parted.contains({*matches[node], slot})) continue;
            joints[slot].enabled = false;
            show.parted.insert({node, slot});
        }
    }
}

Arrivals arrivals_from(const Performance& before, const Rig& rig, const Matches& matches) {
    const Rig& old = before.show.rig;
    const Survey survey(old, before.world, old.hierarchy().order());
    Arrivals arrivals;
    for (NodeIndex node = 0; node < matches.size(); ++node) {
        if (!matches[node] || rig.role(node).owner != Owner::Physics) continue;
        if (const BodyState* state = survey.state(*matches[node])) arrivals.emplace(node, *state);
    }
    return arrivals;
}

}  // namespace

Show Show::copy() const {
    Show copy = *this;
    for (std::shared_ptr<Behavior>& behavior : copy.behaviors) behavior = behavior->clone();
    return copy;
}

Show open_show(std::shared_ptr<const SceneDesc> authored, const ResolveOptions& options, World& world,
               const ShapeCache& cooked, std::optional<Performance> before) {
    Show show{.authored = std::move(authored)};
    Rig& rig = show.rig;
    rig.desc = *show.authored;
    rig.options = options;
    Notices notices;
    rig.lay_out(notices);
    for (const std::shared_ptr<const SceneMesh>& mesh : rig.desc.meshes) {
        if (const auto entry = cooked.meshes.find(mesh); entry != cooked.meshes.end())
            rig.shapes.meshes.insert(*entry);
    }
    for (const std::shared_ptr<const Behavior>& behavior : rig.desc.behaviors) {
        if (!behavior) refuse("a behaviour is null");
        show.behaviors.push_back(behavior->clone());
    }

    cue_animations(show, before ? &before->show.rig : nullptr);
    show.player.bind(rig, notices);
    Matches matches;
    if (before) {
        matches = match_paths(before->show.rig.desc, rig.desc);
        keep_chosen_owners(rig, before->show.rig, matches);
        keep_joints_parted(show, *before, matches);
        show.clock = before->show.clock;
    }
    rig.cast = rig.recast();

    spawn(rig, world, 0, before ? arrivals_from(*before, rig, matches) : Arrivals{}, notices);
    rig.note(notices);
    show.player.show_all(rig, world);
    return show;
}

NodeIndex add_clone(Show& show, World& world, NodeIndex root, std::optional<NodeIndex> parent,
                    const Transform& transform) {
    Rig& rig = show.rig;
    const auto first = NodeIndex(rig.desc.nodes.size());
    const NodeIndex copy = rig.desc.clone(root, parent, transform);
    Notices notices;
    rig.lay_out(notices);
    show.player.bind(rig, notices);
    rig.cast = rig.recast();

    spawn(rig, world, first, {}, notices);
    if (parent) {
        Edit edit(rig, world);
        edit.meshes_changed_below(*parent);
        edit.commit();
    }
    rig.note(notices);
    return copy;
}

}  // namespace cairn::core::scene::live
