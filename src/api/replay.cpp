/// Reads recordings, and plays them.
#include <cairn/error.hpp>
#include <utility>

#include "api/calls.hpp"
#include "geometry/inside.hpp"
#include "snapshot/snapshot.hpp"
#include "system/files.hpp"

namespace cairn::core {
namespace {

template <class Parameter>
struct Kept {
    using Type = Parameter;
};
template <class Item>
struct Kept<std::span<const Item>> {
    using Type = std::vector<Item>;
};

/// Reads the arguments and, if there is a world, makes the call.
template <class Result, class... Parameters>
void read_call(Archive& io, World* world, Result (World::*method)(Parameters...)) {
    std::tuple<typename Kept<std::remove_cvref_t<Parameters>>::Type...> arguments;
    std::apply(io, arguments);
    if (world != nullptr) std::apply([&](const auto&... all) { (void)(world->*method)(all...); }, arguments);
}

template <auto... methods>
void read_call(Archive& io, World* world, CallList<methods...> /*list*/) {
    std::size_t place = io.read<std::uint8_t>();
    require(place < sizeof...(methods), "a call is unknown");
    ((place-- == 0 ? read_call(io, world, methods) : void()), ...);
}

Snapshot read_image(Archive& io) { return snapshot_of(io.read<SharedImage>()); }

/// The contents from their first image on. All images share one serial number, and so their handles.
Archive open_at_start(const Recording& recording) {
    Archive io = contents_of(Inside::data(recording).bytes);
    io.serial = next_world_serial();
    io(DeviceKind{});
    return io;
}

Recording decode(std::vector<std::byte> bytes, const std::string& subject) {
    RecordingData data = {.bytes = std::move(bytes)};
    unseal(recording_format, data.bytes, subject, [&](Archive& io) {
        io(data.device);
        require(data.device != DeviceKind::Auto, "the device is unknown");
        for (Entry entry = Entry::Restore; entry != Entry::End; io(entry)) {
            if (entry == Entry::Call) {
                read_call(io, nullptr, RecordedCalls{});
            } else if (entry == Entry::Step) {
                io(float{}, u32{});
                ++data.steps;
            } else if (entry == Entry::Hash) {
                io(std::uint64_t{});
            } else {
                data.allow_for(*io.read<SharedImage>());
            }
        }
    });
    return Inside::wrap<Recording>(std::make_shared<const RecordingData>(std::move(data)));
}

/// Left to choose, a replay keeps to the side of WebGPU's own bits on which it was recorded.
DeviceOptions comparable_device(DeviceOptions options, DeviceKind recorded) {
    if (options.kind != DeviceKind::Auto) return options;
    if (recorded == DeviceKind::WebGpu) {
        if (probe_device(recorded).available) options.kind = recorded;
    } else if (probe_device(DeviceKind::Auto).kind == DeviceKind::WebGpu) {
        options.kind = DeviceKind::Cpu;
    }
    return options;
}

MemoryOptions with_room_for_events(MemoryOptions memory, const Recording& recording) {
    memory.events = std::max(memory.events, u32(Inside::data(recording).unread_events));
    return memory;
}

}  // namespace

class Player {
public:
    struct Tally {
        std::uint64_t steps = 0;
        std::uint64_t hashes = 0;
        std::optional<Divergence> divergence;
    };

    Player(const Recording& recording, const DeviceOptions& device, const MemoryOptions& memory)
        : recording_(recording),
          io_(open_at_start(recording)),
          world_(read_image(io_), comparable_device(device, recording.device()),
                 with_room_for_events(memory, recording)),
          next_(io_.read<Entry>()),
          step_(world_.stats().steps),
          last_agreed_(step_) {}

    [[nodiscard]] const Recording& recording() const { return recording_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Tally& tally() const { return tally_; }

    bool step() {
        while (next_ != Entry::Step && next_ != Entry::End) play_next();
        if (next_ == Entry::End) return false;
        play_next();
        if (next_ == Entry::Hash) play_next();
        return true;
    }

private:
    void play_next() {
        // What follows a refused call would make no sense.
        const Entry entry = std::exchange(next_, Entry::End);
        try {
            play(entry);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::InvalidArgument && error.code() != ErrorCode::StaleHandle) throw;
            refuse_contents("the recording is inconsistent: a call after step " + std::to_string(step_) +
                            " is refused: " + error.what());
        }
        io_(next_);
    }

    void play(Entry entry) {
        if (entry == Entry::Call) {
            read_call(io_, &world_, RecordedCalls{});
        } else if (entry == Entry::Step) {
            const auto dt = io_.read<float>();
            world_.step(dt, io_.read<u32>());
            ++step_;
            ++tally_.steps;
        } else if (entry == Entry::Hash) {
            check_hash(io_.read<std::uint64_t>());
        } else {
            const Snapshot snapshot = read_image(io_);
            world_.restore(snapshot);
            last_agreed_ = step_ = snapshot.steps();
        }
    }

    void check_hash(std::uint64_t recorded) {
        const std::uint64_t replayed = world_.hash();
        ++tally_.hashes;
        if (replayed != recorded && !tally_.divergence)
            tally_.divergence = {step_, last_agreed_, recorded, replayed};
        last_agreed_ = step_;
    }

    Recording recording_;
    Archive io_;
    World world_;
    Entry next_;
    std::uint64_t step_;
    std::uint64_t last_agreed_;
    Tally tally_;
};

namespace {

Player& player_in(const std::unique_ptr<Player>& player) {
    if (!player) throw Error(ErrorCode::StaleHandle, "the replay has been moved from");
    return *player;
}

}  // namespace
}  // namespace cairn::core

namespace cairn {

Recording Recording::load(const std::filesystem::path& path) {
    return core::decode(core::read_file_of(core::recording_format, path), core::name_of(path));
}

Recording Recording::from_bytes(std::span<const std::byte> bytes) {
    return core::decode({bytes.begin(), bytes.end()}, "the input");
}

bool Recording::recognizes(const std::filesystem::path& path) {
    return core::has_signature(core::recording_format, path);
}

void Recording::save(const std::filesystem::path& path) const { core::replace_file(path, data_->bytes); }
std::vector<std::byte> Recording::bytes() const { return data_->bytes; }
std::uint64_t Recording::steps() const { return data_->steps; }
DeviceKind Recording::device() const { return data_->device; }

Snapshot Recording::start() const {
    core::Archive io = core::open_at_start(*this);
    return core::read_image(io);
}

Replay::Replay(const Recording& recording, const DeviceOptions& device, const MemoryOptions& memory)
    : player_(std::make_unique<core::Player>(recording, device, memory)) {}
Replay::~Replay() = default;
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;

bool Replay::step() { return core::player_in(player_).step(); }

std::optional<Divergence> Replay::run() {
    while (!divergence() && step()) {
    }
    return divergence();
}

const World& Replay::world() const { return core::player_in(player_).world(); }
std::optional<Divergence> Replay::divergence() const { return core::player_in(player_).tally().divergence; }
std::uint64_t Replay::steps_replayed() const { return core::player_in(player_).tally().steps; }
std::uint64_t Replay::hashes_checked() const { return core::player_in(player_).tally().hashes; }

bool Replay::is_comparable() const {
    return (core::player_in(player_).recording().device() == DeviceKind::WebGpu) ==
           (world().device().kind == DeviceKind::WebGpu);
}

}  // namespace cairn
