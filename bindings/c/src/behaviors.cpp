/// Callbacks, behaviours and behaviour graphs.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

namespace {

void call_before(cairn_before_step callback, void* user, Scene& scene) {
    callback(user, reinterpret_cast<cairn_scene*>(&scene));
}

void call_after(cairn_after_step callback, void* user, Scene& scene, const Events& events) {
    Result twin(sizeof(cairn_events));
    to_c(events, *twin.root<cairn_events>(), &twin);
    callback(user, reinterpret_cast<cairn_scene*>(&scene), twin.root<cairn_events>());
}

class CallersBehavior final : public Behavior {
public:
    CallersBehavior(cairn_before_step before, cairn_after_step after, std::span<const std::byte> state)
        : before_(before), after_(after), state_(state.begin(), state.end()) {}

    [[nodiscard]] std::unique_ptr<Behavior> clone() const override {
        return std::make_unique<CallersBehavior>(*this);
    }
    void before_step(Scene& scene) override {
        if (before_ != nullptr) call_before(before_, state(), scene);
    }
    void after_step(Scene& scene, const Events& events) override {
        if (after_ != nullptr) call_after(after_, state(), scene, events);
    }
    void* state() { return state_.data(); }

private:
    cairn_before_step before_;
    cairn_after_step after_;
    std::vector<std::byte> state_;  ///< Aligned as `malloc` would have it.
};

BehaviorGraph& graph_of(cairn_scene* scene) {
    BehaviorGraph* graph = behavior_graph(OBJECT(scene));
    if (graph == nullptr) refuse("the scene has no behaviour graph");
    return *graph;
}

}  // namespace

cairn_status cairn_scene_before_step(cairn_scene* scene, cairn_before_step callback, void* user,
                                     uint32_t* number) {
    return guard([&] {
        not_null(callback, "callback");
        OUT(number).put(OBJECT(scene).before_step([=](Scene& of) { call_before(callback, user, of); }));
    });
}
cairn_status cairn_scene_after_step(cairn_scene* scene, cairn_after_step callback, void* user,
                                    uint32_t* number) {
    return guard([&] {
        not_null(callback, "callback");
        OUT(number).put(OBJECT(scene).after_step(
            [=](Scene& of, const Events& events) { call_after(callback, user, of, events); }));
    });
}
cairn_status cairn_scene_remove_callback(cairn_scene* scene, uint32_t number) {
    return guard([&] { OBJECT(scene).remove_callback(number); });
}

cairn_status cairn_behavior_create(cairn_before_step before_step, cairn_after_step after_step,
                                   const void* state, size_t size, cairn_behavior** behavior) {
    return guard([&] {
        OUT(behavior).put<SharedBehavior>(
            std::make_shared<CallersBehavior>(before_step, after_step, BYTES(state, size)));
    });
}
cairn_status cairn_scene_behaviors(cairn_scene* scene, void*** states, size_t* count) {
    return guard([&] {
        std::vector<void*> found;
        for (Behavior* behavior : OBJECT(scene).behaviors()) {
            auto* callers = dynamic_cast<CallersBehavior*>(behavior);
            found.push_back(callers ? callers->state() : nullptr);
        }
        OUT_LIST(states, count).put_each(found);
    });
}

cairn_status cairn_scene_has_graph(cairn_scene* scene, bool* has_graph) {
    return guard([&] { OUT(has_graph).put(behavior_graph(OBJECT(scene)) != nullptr); });
}
cairn_status cairn_graph_send(cairn_scene* scene, const cairn_graph_event* event) {
    return guard([&] { graph_of(scene).send(VALUE(event)); });
}
cairn_status cairn_graph_take_output(cairn_scene* scene, cairn_graph_output** taken) {
    return guard([&] { OUT(taken).put(graph_of(scene).take_output()); });
}
cairn_status cairn_graph_variable(cairn_scene* scene, uint32_t index, double** value, size_t* count) {
    return guard([&] { OUT_LIST(value, count).put_each(graph_of(scene).variable(index)); });
}
