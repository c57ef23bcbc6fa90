#pragma once

#include <cairn/recording.hpp>
#include <exception>
#include <memory>
#include <vector>

#include "archive/envelope.hpp"
#include "snapshot/transfer.hpp"

namespace cairn::core {

inline constexpr FileFormat recording_format = {"recording", "CAIRNREC", Recording::format_version};

/// A recording holds the kind of device, a world's image and then entries, each of which is one of these and
/// what follows it.
enum class Entry : std::uint8_t {
    End,
    Call,     ///< Its place in `RecordedCalls`, and its arguments.
    Step,     ///< The length, and the substeps.
    Hash,     ///< That of the world at this point.
    Restore,  ///< A world's image.
};

inline void describe(Archive& io, Entry& entry) { io.choice(entry, Entry::Restore); }
inline void describe(Archive& io, DeviceKind& kind) { io.choice(kind, DeviceKind::WebGpu); }

struct RecordingData {
    std::vector<std::byte> bytes{};  ///< Of the file.
    DeviceKind device = DeviceKind::Cpu;
    std::uint64_t steps = 0;
    std::size_t unread_events = 0;  ///< The most in any of its images.

    void allow_for(const WorldImage& image) {
        unread_events = std::max(unread_events, image.state.events.events.size());
    }
};

class Recorder {
public:
    Recorder(Simulation& world, const RecordingOptions& options);

    /// These enclose a call. The second returns false for one within another, which a replay makes by itself.
    void begin_call();
    bool end_call() { return --depth_ == 0; }

    /// For what has succeeded. A failure to write it down is thrown by `finish`.
    template <class... Values>
    void note(Entry entry, const Values&... values) noexcept {
        try {
            if (!failure_) io_.write(entry, values...);
            hashed_ = entry == Entry::Hash;
        } catch (...) {
            failure_ = std::current_exception();
        }
    }
    /// Without an image, it makes one.
    void note_restore(SharedImage image = nullptr) noexcept;

    void step(float dt, u32 substeps);

    /// If this throws the failure of a step, the recording goes on.
    void note_last_hash();
    Recording finish();

private:
    /// Comes before each change. A step that fails leaves the world as no call would, and a GPU's may do so
    /// after it was recorded. The world as it then is goes in as a restore.
    void keep_track();

    Simulation& world_;
    u32 hash_every_;
    Archive io_ = begin_contents(recording_format);
    RecordingData data_;
    std::uint64_t expected_steps_ = 0;  ///< The world's own count.
    u32 depth_ = 0;
    bool hashed_ = true;
    std::exception_ptr failure_;
};

}  // namespace cairn::core
