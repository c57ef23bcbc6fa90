#pragma once

#include <cairn/scene.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "apps/cairn/subject.hpp"

namespace cairn::cli {

/// Gives each node its name, else its index. glTF lets names repeat, but a CSV file has to tell them apart.
class Labels {
public:
    /// The first to ask for a name gets it.
    const std::string& of(NodeIndex node, const SceneDesc& tree);
    [[nodiscard]] bool has_renamed() const { return renamed_; }

private:
    std::map<NodeIndex, std::string> given_;
    std::set<std::string> taken_;
    bool renamed_ = false;
};

/// A node tree, with its animations and behaviours.
class Staged : public OneWorld {
public:
    Staged(SceneDesc tree, const Notes& notes, const RunOptions& options);

    void step() override { scene_.step(); }
    void mark_start() override {}
    void reset() override { scene_.reset(); }

    Scene* scene() override { return &scene_; }
    Events take_events(std::size_t /*world*/) override { return scene_.take_events(); }
    Messages take_messages() override;

    [[nodiscard]] bool is_scripted() const override;
    const Notes& notes() override;

private:
    World& world() override { return scene_.world(); }
    void label_bodies();
    void label_triggers();

    Scene scene_;
    bool labeled_ = false;
    Labels body_labels_, trigger_labels_;
    bool moving_bodies_share_names_ = false;
    bool writes_trace_, writes_events_;
};

}  // namespace cairn::cli
