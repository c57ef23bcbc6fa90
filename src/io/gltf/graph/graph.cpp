#include "io/gltf/graph/graph.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/queries.hpp>
#include <utility>

#include "io/gltf/graph/tweens.hpp"

namespace cairn::gltf::graph {
namespace {

[[noreturn]] void refuse_argument(const std::string& problem) {
    throw Error(ErrorCode::InvalidArgument, problem);
}

/// What the application sends, in the type that the graph expects.
Datum sent_value(Type type, const std::string& name, const std::vector<double>& numbers) {
    bool fits = numbers.size() == size_of(type);
    if (fits && type == Type::Bool) fits = numbers[0] == 0 || numbers[0] == 1;
    if (fits && (only(type) & indices)) fits = numbers[0] == wrapped(numbers[0]);
    if (fits && type == Type::Ref) fits = numbers[0] >= -1;
    if (!fits)
        refuse_argument("the value " + gltf::quoted(name) + " must be of type " + names_of(only(type)));
    return {type, numbers};
}

class RunningGraph final : public BehaviorGraph {
public:
    RunningGraph(std::shared_ptr<const Program> program, State state)
        : program_(std::move(program)), state_(std::move(state)) {}

    [[nodiscard]] std::unique_ptr<Behavior> clone() const override {
        return std::make_unique<RunningGraph>(program_, state_);
    }

    void before_step(Scene& scene) override {
        world_is_new_ = std::exchange(revision_, scene.revision()) != scene.revision();
        if (world_is_new_) queries_.reset();
        state_.work = 0;
        run(scene, [&](Machine& machine) {
            const bool is_first = !std::exchange(state_.started, true);
            // What is sent from here on waits for the next step, so a loop of events goes round once in each.
            std::vector<Posted> due = std::exchange(state_.inbox, {});
            if (is_first) machine.raise(program_->on_start, {});
            advance_tweens(machine);
            end_delays(machine);
            for (const Posted& posted : due)
                machine.raise(program_->events[posted.event].listeners, posted.values);
            const std::array times{Datum(Type::Float, {state_.now}), is_first
                                                                         ? Datum::default_of(Type::Float)
                                                                         : Datum(Type::Float, {scene.dt()})};
            machine.raise(program_->on_tick, times);
        });
    }

    void after_step(Scene& scene, const Events& events) override {
        state_.now += scene.dt();
        run(scene, [&](Machine& machine) {
            end_animations(machine);
            sense_triggers(machine, events, world_is_new_);
        });
    }

    void send(const GraphEvent& event) override {
        const auto& events = program_->events;
        const auto found = std::ranges::find(events, std::optional(event.id), &CustomEvent::id);
        if (found == events.end()) refuse_argument("the graph has no event " + gltf::quoted(event.id));
        const auto& [names, initial] = found->fields;
        Posted posted{std::uint32_t(found - events.begin()), initial};
        for (const auto& [name, numbers] : event.values) {
            const auto place = std::size_t(std::ranges::find(names, name) - names.begin());
            if (place == names.size())
                refuse_argument("the event " + gltf::quoted(event.id) + " has no value " +
                                gltf::quoted(name));
            posted.values[place] = sent_value(initial[place].type, name, numbers);
        }
        if (!state_.halted) state_.inbox.push_back(std::move(posted));
    }

    [[nodiscard]] GraphOutput take_output() override {
        state_.unread_bytes = 0;
        return std::exchange(state_.output, {});
    }

    [[nodiscard]] std::vector<double> variable(std::uint32_t index) const override {
        if (index >= state_.variables.size()) {
            refuse_argument("there is no variable " + std::to_string(index) + " among the graph's " +
                            std::to_string(state_.variables.size()));
        }
        const std::span<const double> values = state_.variables[index].values();
        return {values.begin(), values.end()};
    }

private:
    template <class Work>
    void run(Scene& scene, const Work& work) {
        if (state_.halted) return;
        Machine machine(*program_, state_, scene, queries_);
        try {
            work(machine);
        } catch (const Exhausted& exhausted) {
            state_.halted = true;
            state_.inbox = {};
            state_.output.notices.push_back(notice_at(
                *program_, exhausted.node,
                "the graph was stopped for doing too much in one step; it may have an endless loop"));
        }
    }

    std::shared_ptr<const Program> program_;
    State state_;
    /// These belong to one scene's world, and so are not cloned.
    std::optional<std::uint64_t> revision_;
    bool world_is_new_ = true;
    std::unique_ptr<Queries> queries_;
};

std::shared_ptr<const Behavior> read_behavior(const std::shared_ptr<const Json>& document,
                                              const Value& extension, const SceneDesc& scene,
                                              std::vector<Notice>& notices) {
    const Value graphs = extension["graphs"];
    if (graphs.size() == 0) graphs.fail("must hold a graph");
    const Value chosen = graphs.element(extension["graph"].optional_index(graphs).value_or(0));
    auto program = std::make_shared<const Program>(read_program(document, chosen, scene, notices));
    State state{.variables = program->variables,
                .slots = program->slots,
                .memories = std::vector<Memory>(program->nodes.size())};
    return std::make_shared<RunningGraph>(std::move(program), std::move(state));
}

}  // namespace
}  // namespace cairn::gltf::graph

namespace cairn {

void gltf::read_graph(const std::shared_ptr<const Json>& document, SceneDesc& scene) {
    constexpr std::string_view name = "KHR_interactivity";
    const Value root(*document);
    const Value extension = root["extensions"][name];
    if (!extension) return;
    try {
        std::vector<Notice> notices;
        scene.behaviors.push_back(graph::read_behavior(document, extension, scene, notices));
        scene.notices.insert(scene.notices.end(), notices.begin(), notices.end());
        for (Animation& animation : scene.animations) animation.autoplay = false;
    } catch (const Error& error) {
        for (const Value& required : root["extensionsRequired"].elements()) {
            if (required.text() == name) throw;
        }
        scene.notices.push_back({NoticeKind::Unsupported, extension.pointer(),
                                 std::string("the graph is invalid, and is not run: ") + error.what()});
    }
}

BehaviorGraph* behavior_graph(Scene& scene) {
    for (Behavior* behavior : scene.behaviors()) {
        if (auto* graph = dynamic_cast<BehaviorGraph*>(behavior)) return graph;
    }
    return nullptr;
}

}  // namespace cairn
