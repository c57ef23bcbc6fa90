#pragma once

#include <cairn/scene.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "apps/cairn/input.hpp"
#include "apps/cairn/notes.hpp"

namespace cairn::cli {

struct Messages {
    std::vector<std::string> warnings{};  ///< They may have been given before.
    std::vector<std::string> log{};       ///< Of a behaviour graph.
};

/// What a command steps: a world, a file's scene, or an ensemble of worlds.
class Subject {
public:
    explicit Subject(Notes notes) : notes_(std::move(notes)) {}
    virtual ~Subject() = default;

    /// Queues a step of `dt`.
    virtual void step() = 0;
    virtual void wait() = 0;
    virtual void set_profiling(bool on) = 0;
    [[nodiscard]] double dt() const { return notes_.clock.dt; }

    /// The second goes back to the state at the first.
    virtual void mark_start() = 0;
    virtual void reset() = 0;

    [[nodiscard]] virtual std::span<World> worlds() = 0;
    [[nodiscard]] virtual Scene* scene() { return nullptr; }
    [[nodiscard]] virtual Ensemble* ensemble() { return nullptr; }

    /// Of all bodies, world by world.
    [[nodiscard]] virtual std::vector<BodyState> states() = 0;
    [[nodiscard]] virtual Events take_events(std::size_t world) { return worlds()[world].take_events(); }
    [[nodiscard]] virtual Messages take_messages() { return {}; }
    /// An ensemble's are sums, and lack colliders and colours.
    [[nodiscard]] virtual Stats stats() = 0;
    [[nodiscard]] virtual std::uint64_t hash() = 0;
    [[nodiscard]] virtual Snapshot snapshot() = 0;

    /// Whether animations or behaviours may add bodies, or change their motion.
    [[nodiscard]] virtual bool is_scripted() const { return false; }
    /// With the labels of the present bodies.
    [[nodiscard]] virtual const Notes& notes() { return notes_; }
    /// Put before the labels of that world's bodies and triggers.
    [[nodiscard]] virtual std::string prefix(std::size_t /*world*/) const { return ""; }

protected:
    Notes notes_;
};

/// What a lone world and a scene share.
class OneWorld : public Subject {
public:
    using Subject::Subject;

    void wait() override { world().wait(); }
    void set_profiling(bool on) override { world().set_profiling(on); }
    std::span<World> worlds() override { return {&world(), 1}; }
    std::vector<BodyState> states() override { return world().states(world().bodies()); }
    Stats stats() override { return world().stats(); }
    std::uint64_t hash() override { return world().hash(); }
    Snapshot snapshot() override { return world().snapshot(); }

private:
    virtual World& world() = 0;
};

/// Returns when the device has all of it. The input gives up its tree.
std::unique_ptr<Subject> make_subject(Input& input, const RunOptions& options);

}  // namespace cairn::cli
