#pragma once

#include <cairn/scene.hpp>
#include <map>

#include "scene/stage/show.hpp"

namespace cairn::core {

struct CapturedStage {
    scene::live::Show show;
    Snapshot world;
};

/// What a `Scene` is made of, and the order of its steps.
class Stage {
public:
    Stage(SceneDesc desc, const SceneOptions& options);

    void step(Scene& scene);
    Update update(Scene& scene, double elapsed);

    /// Exactly one of the two is given.
    struct Callback {
        std::function<void(Scene&)> before{};
        std::function<void(Scene&, const Events&)> after{};

        void before_step(Scene& scene) const {
            if (before) before(scene);
        }
        void after_step(Scene& scene, const Events& events) const {
            if (after) after(scene, events);
        }
    };
    std::uint32_t add_callback(Callback callback);
    void remove_callback(std::uint32_t callback);

    void reopen(std::shared_ptr<const SceneDesc> authored, bool keep_state);
    /// Starts a new revision with them, and ends the step that is under way, if any.
    void replace(scene::live::Show next, const Snapshot& snapshot);

    const SceneOptions options;
    World world;
    scene::live::Show show;
    std::uint64_t revision = 0;

private:
    /// Returns false if one of them replaced the show.
    template <class Call>
    bool call_listeners(const Call& call);
    [[nodiscard]] bool wants_events() const;
    void check_not_stepping() const;

    /// Shared, since a callback may remove itself.
    std::map<std::uint32_t, std::shared_ptr<const Callback>> callbacks_;
    std::uint32_t next_callback_ = 1;
    std::uint64_t replacements_ = 0;
    bool stepping_ = false;
};

}  // namespace cairn::core
