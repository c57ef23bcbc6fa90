#include "snapshot/snapshot.hpp"

#include "archive/envelope.hpp"
#include "archive/files.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core {
namespace {

constexpr FileFormat format = {"snapshot", "CAIRNSNP", Snapshot::format_version};

Snapshot share(SnapshotData data) { return Snapshot(std::make_shared<const SnapshotData>(std::move(data))); }

Snapshot decode(std::span<const std::byte> bytes, const std::string& subject) {
    SnapshotData data;
    unseal(format, bytes, subject, [&](Archive& io) {
        // No handle that exists can be taken for one of the file's.
        io.serial = next_world_serial();
        io(data);
    });
    return share(std::move(data));
}

}  // namespace

void describe(Archive& io, SnapshotData& data) { io.whole(data, data.notes, data.world); }

Snapshot snapshot_of(std::shared_ptr<const WorldImage> world) { return share({.world = std::move(world)}); }

const std::shared_ptr<const WorldImage>& lone_world_in(const Snapshot& snapshot) {
    return snapshot.data().world;
}

}  // namespace cairn::core

namespace cairn {

Snapshot Snapshot::load(const std::filesystem::path& path) {
    return core::decode(core::read_file_of(core::format, path), core::name_of(path));
}

Snapshot Snapshot::from_bytes(std::span<const std::byte> bytes) { return core::decode(bytes, "the input"); }
bool Snapshot::recognizes(const std::filesystem::path& path) {
    return core::has_signature(core::format, path);
}
void Snapshot::save(const std::filesystem::path& path) const { core::replace_file(path, bytes()); }

std::vector<std::byte> Snapshot::bytes() const {
    core::Archive io = core::begin_contents(core::format);
    io.write(*data_);
    return core::seal(io);
}

std::size_t Snapshot::memory_bytes() const { return data_->notes.size() + data_->world->memory_bytes(); }
bool Snapshot::is_ensemble() const { return false; }
std::uint32_t Snapshot::world_count() const { return 1; }

Snapshot Snapshot::world(std::uint32_t index) const {
    if (index >= world_count()) {
        core::refuse("the snapshot has no world " + std::to_string(index) + ": it has " +
                     std::to_string(world_count()));
    }
    return *this;
}

std::uint64_t Snapshot::steps() const { return data_->world->steps; }
std::uint64_t Snapshot::hash() const { return data_->world->hash; }
const std::string& Snapshot::notes() const { return data_->notes; }

Snapshot Snapshot::with_notes(std::string notes) const {
    core::SnapshotData data = *data_;
    data.notes = std::move(notes);
    return core::share(std::move(data));
}

/// Each round is a bijection, and mixes as the last step of SplitMix64 does.
std::uint64_t combined_hash(std::span<const std::uint64_t> hashes) {
    std::uint64_t digest = hashes.size();
    for (const std::uint64_t hash : hashes) {
        digest += hash;
        digest = (digest ^ (digest >> 30u)) * 0xbf58476d1ce4e5b9u;
        digest = (digest ^ (digest >> 27u)) * 0x94d049bb133111ebu;
        digest ^= digest >> 31u;
    }
    return digest;
}

}  // namespace cairn
