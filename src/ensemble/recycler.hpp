#pragma once

#include <unordered_map>

#include "world/contents.hpp"

namespace cairn::core {

/// Does `Contents::recycle_ids` for many worlds, so that those which shared their registries still do.
class Recycler {
public:
    void recycle_ids(Contents& contents) {
        if (contents.registry->awaits_step()) recycle(contents.registry, registries_);
        if (contents.joints->ids().any_resting()) recycle(contents.joints, joints_);
        if (contents.articulations->ids().any_resting()) recycle(contents.articulations, articulations_);
    }

private:
    /// The old value is held, so that no other comes to have its address.
    template <class T>
    struct Change {
        CopyOnWrite<T> before, after;
    };
    template <class T>
    using Changes = std::unordered_map<const T*, Change<T>>;

    template <class T>
    static void recycle(CopyOnWrite<T>& value, Changes<T>& changes) {
        if (!value.is_shared()) return value.own().recycle_ids();
        const auto [change, is_new] = changes.try_emplace(&*value, Change<T>{value, value});
        if (is_new) change->second.after.own().recycle_ids();
        value = change->second.after;
    }

    Changes<Registry> registries_;
    Changes<JointRegistry> joints_;
    Changes<ArticulationRegistry> articulations_;
};

}  // namespace cairn::core
