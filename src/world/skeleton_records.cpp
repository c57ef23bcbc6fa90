#include "world/skeleton_records.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace cairn::core {
namespace {

std::vector<u32> depths_of(const ArticulationModel& model) {
    std::vector<u32> depths;
    depths.reserve(model.links.size());
    for (const LinkModel& link : model.links)
        depths.push_back((link.parent == none ? 0 : depths[link.parent]) + link.dof_count());
    return depths;
}

/// A ball joint's cone is an axis of its own.
u32 axis_slots_of(const LinkModel& link) { return link.dof_count() + u32(link.kind == LinkJoint::Ball); }

std::uint64_t reach_words_of(const LinkModel& link, u32 depth) {
    return std::uint64_t{depth} * (6 + (link.kind == LinkJoint::Free ? 0 : axis_slots_of(link)));
}

std::uint64_t apart_words_of(const ArticulationModel& model) {
    return model.ignored_pairs.empty() ? 0
                                       : (std::uint64_t{model.links.size()} * model.links.size() + 31) / 32;
}

class SkeletonWriter {
public:
    SkeletonWriter(const ArticulationModel& model, const LinkRoom& first, const JointRegistry& joints)
        : model_(model), first_(first), words_(skeleton_words + link_words * model.links.size()) {
        for (const LinkModel& link : model.links) links_.push_back(kinematic_link(link, joints));
    }

    std::vector<u32> write(u32 id) {
        const DofCounts dofs = count_dofs(model_);
        Skeleton skeleton = {first_.cells * skeleton_cell,
                             id,
                             u32(links_.size()),
                             first_.slots,
                             first_.axes,
                             dofs.columns - dofs.rows,
                             dofs.columns,
                             0,
                             0,
                             u32(model_.self_collision),
                             none};
        skeleton.dof_links = next_address();
        number_axes();
        skeleton.axis_count = next_address() - skeleton.dof_links;
        find_families();
        write_paths();
        if (!model_.ignored_pairs.empty()) skeleton.apart = write_ignored_pairs();

        static_assert(sizeof(Skeleton) <= skeleton_words * sizeof(u32) &&
                      sizeof(Link) <= link_words * sizeof(u32));
        std::memcpy(words_.data(), &skeleton, sizeof skeleton);
        for (std::size_t i = 0; i < links_.size(); ++i)
            std::memcpy(&words_[skeleton_words + i * link_words], &links_[i], sizeof(Link));
        words_.resize(std::size_t{divide_up(u32(words_.size()), skeleton_cell)} * skeleton_cell);
        return std::move(words_);
    }

private:
    [[nodiscard]] u32 next_address() const { return first_.cells * skeleton_cell + u32(words_.size()); }

    /// Lists each axis' link as it goes.
    void number_axes() {
        u32 next = first_.axes;
        for (const u32 i : model_.depth_first()) {
            links_[i].first_dof = std::exchange(next, next + links_[i].dof_count);
            words_.insert(words_.end(), links_[i].dof_count, i);
        }
        for (u32 i = 0; i < links_.size(); ++i) {
            if (links_[i].kind != LinkJoint::Ball) continue;
            links_[i].cone = next++;
            words_.push_back(i);
        }
    }

    /// In breadth-first order, a link's children lie together, and so does each level.
    void find_families() {
        for (u32 i = 0; i < links_.size(); ++i) {
            if (links_[i].parent == none) continue;
            Link& parent = links_[links_[i].parent];
            if (parent.end_child == 0) parent.first_child = i;
            parent.end_child = i + 1;
        }
        for (u32 start = 0, end = 0; start < links_.size(); start = end) {
            while (end < links_.size() && (links_[end].parent == none || links_[end].parent < start)) ++end;
            for (u32 i = start; i < end; ++i)
                std::tie(links_[i].level_start, links_[i].level_end) = std::pair(start, end);
        }
    }

    void write_paths() {
        u32 reaches = first_.reaches;
        for (u32 i = 0; i < links_.size(); ++i) {
            Link& link = links_[i];
            link.path = next_address();
            if (link.parent != none) {
                const Link& parent = links_[link.parent];
                for (u32 k = 0; k < parent.depth; ++k)
                    words_.push_back(u32{words_[parent.path - first_.cells * skeleton_cell + k]});
            }
            for (u32 k = 0; k < link.dof_count; ++k) words_.push_back(link.first_dof + k);
            link.depth = next_address() - link.path;
            link.reaches = std::exchange(reaches, reaches + u32(reach_words_of(model_.links[i], link.depth)));
        }
    }

    u32 write_ignored_pairs() {
        const u32 address = next_address();
        const std::size_t first = words_.size();
        words_.resize(first + apart_words_of(model_));
        for (const auto& [a, b] : model_.ignored_pairs) {
            for (const std::size_t bit : {a * links_.size() + b, b * links_.size() + a})
                words_[first + bit / 32] |= 1u << bit % 32;
        }
        return address;
    }

    const ArticulationModel& model_;
    LinkRoom first_;
    std::vector<Link> links_;
    std::vector<u32> words_;
};

}  // namespace

LinkRoom room_for(const ArticulationModel& model) {
    const std::vector<u32> depths = depths_of(model);
    std::uint64_t axes = 0, words = skeleton_words + apart_words_of(model), reaches = 0;
    for (std::size_t i = 0; i < depths.size(); ++i) {
        axes += axis_slots_of(model.links[i]);
        words += link_words + axis_slots_of(model.links[i]) + depths[i];
        reaches += reach_words_of(model.links[i], depths[i]);
    }
    const auto bounded = [](std::uint64_t count) {
        return u32(std::clamp<std::uint64_t>(count, 1, beyond_any_buffer));
    };
    return {bounded(depths.size()), bounded(axes), bounded((words + skeleton_cell - 1) / skeleton_cell),
            bounded(reaches)};
}

DofCounts count_dofs(const ArticulationModel& model) {
    u32 all = 0;
    for (const LinkModel& link : model.links) all += link.dof_count();
    return {all - (model.base == none ? free_dofs : 0), all};
}

Link kinematic_link(const LinkModel& model, const JointRegistry& joints) {
    Link link = {};
    std::tie(link.body, link.parent, link.joint, link.kind, link.axis) =
        std::tie(model.body, model.parent, model.joint, model.kind, model.axis);
    link.dof_count = model.dof_count();
    link.sign = 1;
    if (model.joint == none) return link;
    const JointModel& joint = joints.model(model.joint);
    if (joint.body_a == model.body) link.sign = -1;
    const Passive& p = joint.passive;
    std::tie(link.armature, link.damping, link.friction, link.stiffness, link.rest) =
        std::tie(p.armature, p.damping, p.friction, p.stiffness, p.rest);
    return link;
}

std::vector<u32> skeleton_of(const ArticulationModel& model, u32 id, const LinkRoom& first,
                             const JointRegistry& joints) {
    return SkeletonWriter(model, first, joints).write(id);
}

}  // namespace cairn::core
