/// What the kernels of these tests work on. Their floats are small whole numbers, so that a GPU's freedom
/// to fuse and reorder changes no bit.
#pragma once

#include "kernel/atomic.hpp"
#include "kernel/group.hpp"
#include "kernel/transform.hpp"

namespace cairn::core {

enum class Tint : u32 { Red, Green = 5, Blue };

struct Corner {
    Vec3 at;
    u32 tag;
    i32 depth;
};

/// Moves in vectors. Its arrays have strides that are, and are not, whole vectors.
struct alignas(16) Aligned {
    Vec3 position;
    Tint tint;
    Quat turns[2];
    Corner corners[3];
    u32 count;
    Vec3 velocity;

    CAIRN_KERNEL float sum() const { return position.x + velocity.z; }
    CAIRN_KERNEL void push(float by) { velocity.y += by; }
    CAIRN_KERNEL Corner& corner(u32 k) { return corners[k % 3u]; }
};

struct Packed {
    u32 id;
    Vec3 at;
    i32 marks[3];
};

struct Queue {
    Atomic length;
    u32 capacity;
};

struct alignas(16) Tally {
    Atomic counts[4];
    Queue queue;
    float scale;
};

/// One item's results, in the order that it notes them.
struct Notes {
    static constexpr u32 capacity = 64;

    Span<u32> words;
    u32 next;

    CAIRN_KERNEL void add(u32 value) { words[next++] = value; }
    CAIRN_KERNEL void add(i32 value) { add(u32(value)); }
    CAIRN_KERNEL void add(bool value) { add(value ? 1u : 2u); }
    CAIRN_KERNEL void add(float value) { add(value == 0.0f ? 0u : bits_of(value)); }
    CAIRN_KERNEL void add(const Vec3& v) { add(v.x + 64.0f * v.y + 4096.0f * v.z); }
};

struct Records {
    Span<Aligned> aligned;
    Span<Packed> packed;
    float gain;

    CAIRN_KERNEL Aligned& operator[](u32 i) const { return aligned[i]; }
    CAIRN_KERNEL const Vec3& place_of(u32 i) const { return packed[i].at; }
};

struct Settings {
    bool off, on;
    Tint tint;
    i32 bias;
    Vec3 direction;
    u32 table[4];
};

struct Probe {
    static constexpr u32 items = 300;

    Span<u32> notes;
    Span<Atomic> counters;
    Span<Tally> tally;
    Span<float> floats;
    Span<Tint> tints;
    Records records;
    Settings settings;

    CAIRN_KERNEL Notes notes_of(u32 item) const { return {notes, item * Notes::capacity}; }
};

/// Runs `Case::run` for each item.
template <class Case>
struct Each {
    Probe probe;

    CAIRN_KERNEL u32 size() const { return Probe::items; }
    CAIRN_KERNEL void operator()(u32 i) const {
        Notes notes = probe.notes_of(i);
        Case::run(probe, i, notes);
    }
};

}  // namespace cairn::core
