#include "world/storage.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <string>

#include "geometry/refusal.hpp"

namespace cairn::core {
namespace {

/// Indices into arrays of several words per item must fit 32 bits, and a tree walk's stack holds 8 levels.
constexpr u32 max_items = 1u << 27u;
/// Those have up to 128 words.
constexpr u32 max_records_in_words = 1u << 24u;

u32 with_headroom(u32 capacity, u32 needed) {
    return needed <= capacity ? capacity : std::max(needed, std::min(max_items, needed + needed / 4));
}

/// Doubles small arrays, so that they seldom grow. In large ones memory counts.
u32 with_ample_headroom(u32 capacity, u32 needed) {
    if (needed <= capacity || needed >= 65536) return with_headroom(capacity, needed);
    return needed + std::min(needed, 16384u);
}

Capacities combined(const Capacities& a, const Capacities& b, u32 (*combine)(u32, u32)) {
    LinkRoom links;
    for (const auto array : link_arrays) links.*array = combine(a.links.*array, b.links.*array);
    ControllerRoom controllers;
    for (const auto array : controller_arrays)
        controllers.*array = combine(a.controllers.*array, b.controllers.*array);
    DeformableRoom deformables;
    for (const auto array : deformable_arrays)
        deformables.*array = combine(a.deformables.*array, b.deformables.*array);
    // The wind is given its size at once, and is large.
    const ContinuumRoom continuum = {combine(a.continuum.groups, b.continuum.groups),
                                     combine(a.continuum.motes, b.continuum.motes),
                                     max(a.continuum.cells, b.continuum.cells)};
    return {combine(a.bodies, b.bodies),
            combine(a.colliders, b.colliders),
            combine(a.geometry_cells, b.geometry_cells),
            combine(a.pairs, b.pairs),
            combine(a.contacts, b.contacts),
            combine(a.joints, b.joints),
            a.features | b.features,
            max(a.events, b.events),
            a.history || b.history,
            combine(a.articulations, b.articulations),
            links,
            {},
            controllers,
            deformables,
            continuum};
}

std::string describe_growth(const Capacities& from, const Capacities& to) {
    std::string text;
    const auto add = [&](const char* name, u32 room, u32 needed) {
        if (needed <= room) return;
        text += std::string(text.empty() ? "the " : ", and the ") + name + " buffer needs room for " +
                std::to_string(needed) + " but has " + std::to_string(room);
    };
    add("bodies", from.bodies, to.bodies);
    add("colliders", from.colliders, to.colliders);
    add("geometry", from.geometry_cells, to.geometry_cells);
    add("pairs", from.pairs, to.pairs);
    add("contacts", from.contacts, to.contacts);
    add("joints", from.joints, to.joints);
    add("links", from.links.slots, to.links.slots);
    add("links' reaches", from.links.reaches, to.links.reaches);
    add("wheels", from.controllers.wheels, to.controllers.wheels);
    add("characters", from.controllers.characters, to.controllers.characters);
    add("vertices", from.deformables.blocks * block_particles, to.deformables.blocks * block_particles);
    add("particles", from.continuum.motes, to.continuum.motes);
    add("wind", from.continuum.cells, to.continuum.cells);
    add("events", from.events, to.events);
    return text.empty() ? "a feature that is new to this world needs buffers of its own" : text;
}

/// New buffers for the arrays whose sizes change. It ends by releasing whichever ones are not in use, so that
/// a failure on the way leaves the old ones as they were.
class Successors {
public:
    Successors(Device& device, std::vector<Allocation>& in_use, std::vector<Allocation> wanted)
        : device_(device), in_use_(in_use), spare_(std::move(wanted)) {}
    ~Successors() {
        for (std::size_t i = 0; i < spare_.size(); ++i) {
            if (!stays(i) && spare_[i].buffer != nullptr) device_.release(spare_[i].buffer);
        }
    }
    Successors(const Successors&) = delete;
    Successors& operator=(const Successors&) = delete;

    [[nodiscard]] std::span<const Allocation> allocations() const { return spare_; }

    /// Returns the array that the device has no room for, if any.
    const ArrayDeclaration* allocate(u32 worlds) {
        for (std::size_t i = 0; i < spare_.size(); ++i) {
            auto& [array, buffer] = spare_[i];
            const u32 parts = array.shared || worlds == 1 ? 0 : worlds;
            buffer = stays(i) ? in_use_[i].buffer : device_.allocate(array.bytes, array.elements, parts);
            if (buffer == nullptr) return &array;
        }
        return nullptr;
    }

    void copy_contents(u32 worlds) {
        for (std::size_t i = 0; i < in_use_.size(); ++i) {
            const auto& [array, old] = in_use_[i];
            if (!stays(i) && array.role != Role::Scratch)
                device_.copy_parts(spare_[i].buffer, old, array.shared ? 1 : worlds);
        }
    }

    void take_over() { in_use_.swap(spare_); }

private:
    [[nodiscard]] bool stays(std::size_t i) const {
        return !in_use_.empty() && in_use_[i].declaration.bytes == spare_[i].declaration.bytes;
    }

    Device& device_;
    std::vector<Allocation>& in_use_;
    std::vector<Allocation> spare_;
};

}  // namespace

Storage::Storage(Device& device, const MemoryOptions& options, u32 worlds, float margin)
    : device_(device), options_(options), layout_{worlds, device.lanes(), margin} {
    if (options.events == 0 || options.events > max_items)
        refuse("events must be from 1 to " + std::to_string(max_items) + ", got " +
               std::to_string(options.events));
    const Capacities initial = {.bodies = 1,
                                .colliders = 1,
                                .pairs = std::max(options.pairs, 1u),
                                .contacts = std::max(options.contacts, 1u)};
    const std::string obstacle = try_resize(initial);
    if (!obstacle.empty())
        throw Error(ErrorCode::OutOfMemory, describe_growth({}, initial) + ": " + obstacle);
}

Storage::~Storage() {
    for (const Allocation& allocation : allocations_) device_.release(allocation.buffer);
}

std::uint64_t Storage::bytes() const {
    std::uint64_t total = 0;
    for (const Allocation& allocation : allocations_) total += bytes_of(allocation.declaration);
    return total;
}

std::uint64_t Storage::bytes_of(const ArrayDeclaration& array) const {
    return std::uint64_t{array.bytes} * (array.shared ? 1 : layout_.worlds);
}

/// Estimates save a new world from repeating its first steps. Under a cap they could only get in the way.
Capacities Storage::with_estimates(Capacities room) const {
    if (options_.max_bytes != 0 && options_.grow) return room;
    if (options_.pairs == 0) room.pairs = std::max(room.pairs, std::min(max_items, 6 * room.colliders));
    if (options_.contacts == 0)
        room.contacts =
            std::max(room.contacts, std::min(max_items, (options_.grow ? 2 : 4) * room.colliders));
    return room;
}

void Storage::reserve(Capacities needed) {
    if (has(needed.features, feature::events)) needed.events = options_.events;
    const Capacities exact = combined(capacities_, needed, max);
    if (exact == capacities_) return;

    Capacities roomy =
        combined(capacities_, needed, layout_.worlds > 1 ? with_headroom : with_ample_headroom);
    if (!options_.grow) {
        roomy.pairs = capacities_.pairs;
        roomy.contacts = capacities_.contacts;
    }
    roomy = with_estimates(roomy);
    if (exact.pairs > roomy.pairs || exact.contacts > roomy.contacts)
        throw Error(ErrorCode::OutOfMemory, describe_growth(roomy, exact) + ": growth is switched off");
    if (try_resize(roomy).empty()) return;
    const std::string obstacle = try_resize(exact);
    if (!obstacle.empty())
        throw Error(ErrorCode::OutOfMemory, describe_growth(capacities_, exact) + ": " + obstacle);
}

std::string Storage::try_resize(const Capacities& capacities) {
    if (std::max({capacities.bodies, capacities.colliders, capacities.geometry_cells, capacities.pairs,
                  capacities.contacts, capacities.joints, capacities.links.cells, capacities.links.reaches}) >
        max_items) {
        return "no buffer holds more than " + std::to_string(max_items);
    }
    if (max(capacities.controllers.wheels, capacities.controllers.characters) > max_records_in_words)
        return "a world has no more than " + std::to_string(max_records_in_words) + " wheels or characters";
    if (max(capacities.deformables.blocks, capacities.deformables.skin_blocks) > max_deformable_blocks)
        return "a world has no more than " + std::to_string(max_deformable_blocks * block_particles) +
               " vertices of deformables";
    std::vector<Allocation> next;
    std::uint64_t total = 0;
    declare_arrays(capacities, layout_, [&](const ArrayDeclaration& array) -> void* {
        next.push_back({array, nullptr});
        total += bytes_of(array);
        return nullptr;
    });
    if (options_.max_bytes != 0 && total > options_.max_bytes) {
        return "that makes " + std::to_string(total) + " bytes in all, over the cap of " +
               std::to_string(options_.max_bytes);
    }
    if (std::string obstacle = gate_ ? gate_(total) : ""; !obstacle.empty()) return obstacle;

    Successors successors(device_, allocations_, std::move(next));
    if (const ArrayDeclaration* lacking = successors.allocate(layout_.worlds)) {
        if (gate_) gate_(bytes());
        return "the device has no room for " + std::to_string(bytes_of(*lacking)) + " bytes of " +
               lacking->name;
    }
    successors.copy_contents(layout_.worlds);
    arrays_ = views_of(capacities, successors.allocations());
    successors.take_over();
    capacities_ = capacities;
    ++epoch_;
    return {};
}

void Storage::set_margin(float margin) {
    layout_.margin = margin;
    arrays_ = views_of(capacities_, allocations_);
    ++epoch_;
}

Arrays Storage::views_of(const Capacities& capacities, std::span<const Allocation> allocations) const {
    std::size_t index = 0;
    Arrays arrays = declare_arrays(capacities, layout_,
                                   [&](const ArrayDeclaration&) { return allocations[index++].buffer; });
    const DeviceInfo info = device_.info();
    // The widest vector of threads that a software adapter runs.
    if (info.software) arrays.state.thread_spacing = 16;
    // A large GPU runs so many at once, even of a kernel that takes all of their registers.
    if (info.kind != DeviceKind::Cpu) arrays.gpu_threads = 32768 / layout_.worlds;
    return arrays;
}

Arrays Storage::download(Device& world, std::vector<std::vector<GeometryCell>>& memory) const {
    std::size_t index = 0;
    return declare_arrays(capacities_, layout_, [&](const ArrayDeclaration& array) -> void* {
        void* buffer = allocations_[index++].buffer;
        if (array.role != Role::State) return nullptr;
        // Cells only lend their alignment.
        void* copy = memory.emplace_back(array.bytes / sizeof(GeometryCell) + 1).data();
        return std::memcpy(copy, world.read(buffer, 0, array.bytes)->bytes().data(), array.bytes);
    });
}

}  // namespace cairn::core
