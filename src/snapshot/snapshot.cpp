#include "snapshot/snapshot.hpp"

#include "archive/envelope.hpp"
#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"
#include "system/files.hpp"

namespace cairn::core {
namespace {

constexpr FileFormat format = {"snapshot", "CAIRNSNP", Snapshot::format_version};

Snapshot share(SnapshotData data) {
    return Inside::wrap<Snapshot>(std::make_shared<const SnapshotData>(std::move(data)));
}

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

void describe(Archive& io, SnapshotData& data) {
    io.whole(data, data.notes, unstored(data.world), unstored(data.ensemble));
    if (!io.pass(data.ensemble != nullptr)) return io(data.world);
    if (!io.reading()) return io.write(*data.ensemble);
    data.ensemble = std::make_shared<const EnsembleImage>(io.read<EnsembleImage>());
}

Snapshot snapshot_of(SharedImage world) { return share({.world = std::move(world)}); }

Snapshot snapshot_of(EnsembleImage ensemble) {
    return share({.ensemble = std::make_shared<const EnsembleImage>(std::move(ensemble))});
}

const SharedImage& lone_world_in(const Snapshot& snapshot) {
    if (snapshot.is_ensemble())
        refuse(
            "the snapshot is of an ensemble: resume it as one, or take one of its worlds with "
            "Snapshot::world");
    return Inside::data(snapshot).world;
}

const EnsembleImage& ensemble_in(const Snapshot& snapshot) {
    if (!snapshot.is_ensemble()) refuse("the snapshot is of one world: an ensemble of it needs a count");
    return *Inside::data(snapshot).ensemble;
}

std::vector<const WorldImage*> images_in(const EnsembleImage& ensemble) {
    std::vector<const WorldImage*> images;
    for (const MemberImage& member : ensemble.members)
        images.insert(images.end(), {member.world.get(), member.start.get()});
    return images;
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

std::size_t Snapshot::memory_bytes() const {
    if (!is_ensemble()) return notes().size() + core::memory_bytes_of(std::array{data_->world.get()});
    return notes().size() + world_count() * sizeof(core::MemberImage) +
           core::memory_bytes_of(core::images_in(*data_->ensemble));
}

bool Snapshot::is_ensemble() const { return data_->ensemble != nullptr; }
std::uint32_t Snapshot::world_count() const {
    return is_ensemble() ? core::u32(data_->ensemble->members.size()) : 1;
}

Snapshot Snapshot::world(std::uint32_t index) const {
    if (index >= world_count()) {
        core::refuse("the snapshot has no world " + std::to_string(index) + ": it has " +
                     std::to_string(world_count()));
    }
    return is_ensemble() ? core::snapshot_of(data_->ensemble->members[index].world) : *this;
}

std::uint64_t Snapshot::steps() const { return is_ensemble() ? data_->ensemble->steps : data_->world->steps; }

std::uint64_t Snapshot::hash() const {
    if (!is_ensemble()) return data_->world->hash;
    std::vector<std::uint64_t> hashes;
    for (const core::MemberImage& member : data_->ensemble->members) hashes.push_back(member.world->hash);
    return combined_hash(hashes);
}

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
