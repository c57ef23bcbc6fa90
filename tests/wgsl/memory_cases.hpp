/// References, buffers, spans, atomics and groups.
#pragma once

#include "kernel/word_records.hpp"
#include "probe.hpp"

namespace cairn::core {

template <class T>
CAIRN_KERNEL void exchange(T& a, T& b) {
    const T old = a;
    a = b;
    b = old;
}

/// Sees its own write if the two are one object.
CAIRN_KERNEL float add_twice(Vec3& to, const Vec3& step) {
    to += step;
    to += step;
    return step.x;
}

struct LocalReferences {
    CAIRN_KERNEL static void fill(u32 (&list)[4], u32 seed) {
        for (u32 k = 0; k < 4u; ++k) list[k] = seed + k;
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        Aligned local = {};
        u32 k = i % 3u;
        Corner& corner = local.corners[k];
        const Vec3& seen = corner.at;
        k = (k + 1u) % 3u;
        corner.at = splat(float(k));
        notes.add(seen);

        exchange(local.corners[k], local.corners[i % 3u]);
        exchange(local.corners[k].at.x, local.position.y);
        notes.add(add_twice(local.position, local.position));
        notes.add(add_twice(local.corners[k].at, local.corner(i / 3u).at));
        local.push(2.0f);
        local.corner(i).tag = 5u;
        notes.add(local.sum());
        for (u32 c = 0; c < 3u; ++c) notes.add(local.corners[c].at + splat(float(local.corners[c].tag)));

        const Vec3& temporary = local.position + local.velocity;
        local.position = {};
        notes.add(temporary);

        u32 list[4];
        fill(list, i);
        exchange(list[0], list[i % 4u]);
        notes.add(list[0] * 7u + list[3]);
    }
};

struct BufferReferences {
    CAIRN_KERNEL static float after_write(const Records& records, const Vec3& seen, u32 i) {
        records[i].position.x += 1.0f;
        return seen.x;
    }

    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        u32 index = i;
        Aligned& record = probe.records.aligned[index];
        const Packed& packed = probe.records.packed[index];
        index = 0;
        const Vec3& velocity = record.velocity;
        record.push(3.0f);
        notes.add(velocity);
        notes.add(after_write(probe.records, record.position, i));
        notes.add(add_twice(record.position, record.position));
        notes.add(add_twice(probe.records.packed[i].at, record.corner(i).at));
        notes.add(probe.records.place_of(i) - packed.at);

        exchange(record.corners[i % 3u], record.corners[1]);
        exchange(record.turns[i % 2u].w, probe.floats[i]);
        record.turns[(i / 2u) % 2u] = conjugate(record.turns[0]);
        record.corner(record.count++).depth -= packed.marks[i % 3u];
        probe.records.packed[i].marks[(i + 1u) % 3u] *= -2;
        record.tint = probe.tints[i];
        probe.tints[i] = Tint::Blue;
    }
};

struct WholeRecords {
    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        Aligned copy = gather(probe.records.aligned, i);
        const Packed packed = probe.records.packed[i];
        copy.corners[i % 3u].at = packed.at;
        exchange(copy.position, copy.velocity);
        scatter(probe.records.aligned, i, i % 4u != 0u, copy);
        probe.records.packed[i] = {copy.count, copy.position, {packed.marks[i % 3u], 1, -1}};
        notes.add(copy.sum());
    }
};

struct RecordsInWords {
    /// It takes the second half of the item's notes.
    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        Aligned& record = record_at<Aligned>(probe.notes, i * Notes::capacity + 32u);
        record = probe.records.aligned[i];
        const Vec3& velocity = record.velocity;
        record.push(3.0f);
        notes.add(velocity);
        notes.add(add_twice(record.position, record.position));
        exchange(record.corners[i % 3u], record.corners[1]);
        record.turns[i % 2u].w = -0.5f;
        record.corner(record.count++).depth -= probe.records.packed[i].marks[i % 3u];
        notes.add(record.tint == Tint::Green);
        probe.records.aligned[i] = record;
    }
};

struct Views {
    struct Window {
        Span<Packed> packed;
        u32 first;

        CAIRN_KERNEL u32 next_id() { return packed[first++ % Probe::items].id; }
    };

    CAIRN_KERNEL static Window window_at(Records records, u32 first) {
        records.gain += 1.0f;
        return {records.packed, first + u32(records.gain)};
    }

    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        Window window = window_at(probe.records, i);
        notes.add(window.next_id());
        Window late;
        late = window;
        notes.add(late.next_id() + window.first);
        const Span<float> floats = probe.floats;
        notes.add(floats[i] * probe.records.gain);

        const Settings& settings = probe.settings;
        const Settings copy = settings;
        notes.add(settings.on && !settings.off);
        notes.add(settings.tint == Tint::Green);
        notes.add(settings.bias);
        notes.add(copy.direction);
        notes.add(settings.table[i % 4u] + copy.table[2]);
    }
};

struct Atomics {
    CAIRN_KERNEL static void enqueue(Queue& queue, u32 count) {
        atomic_add(queue.length, count + queue.capacity);
    }

    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        Tally& tally = probe.tally[0];
        atomic_add(tally.counts[i % 2u], i);
        atomic_max(tally.counts[2], scramble(i));
        atomic_min(tally.counts[3], scramble(i + 1u));
        enqueue(probe.tally[0].queue, i);
        notes.add(tally.scale);

        Atomic& own = probe.counters[i];
        notes.add(atomic_or(own, 0x30u));
        notes.add(atomic_and(own, ~0x11u));
        notes.add(atomic_exchange(own, i));
        notes.add(atomic_exchange(own, 0u));
        while (atomic_load(own) == 0u) atomic_claim(own, i + 1u);
        notes.add(atomic_claim(own, 7u));
        atomic_store(own, atomic_load(own) + 1u);

        Tally whole = probe.tally[i + 1u];
        whole.queue = {{i}, settled(whole.counts[i % 4u])};
        probe.tally[i + 1u] = whole;
    }
};

/// With nothing to change them, atomics are read as plain words.
struct SettledAtomics {
    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        notes.add(settled(probe.counters[i]) + atomic_load(probe.tally[i].counts[i % 4u]));
    }
};

/// Halves each item's list until one word is left, for a number of rounds that is read from a buffer.
struct GroupSums {
    Probe probe;

    struct Shared {
        u32 words[64];
        Queue unused;
        GroupCounter odd;
    };

    CAIRN_KERNEL static void count_if_odd(GroupCounter& counter, u32 word) {
        if (word % 2u == 1u) group_add(counter, 1u);
    }

    CAIRN_KERNEL u32 size() const { return 5; }
    CAIRN_KERNEL void operator()(Group group, Shared& shared) const {
        if (group.thread == 0u) group_store(shared.odd, 0u);
        group_barrier();
        for (u32 k = group.thread; k < 64u; k += group.threads) {
            shared.words[k] = scramble(k + group.index);
            count_if_odd(shared.odd, shared.words[k]);
        }
        const u32 rounds = group_uniform(probe.records.packed[group.index].id % 6u + 1u);
        for (u32 round = 0; round < rounds; ++round) {
            group_barrier();
            const u32 half = 32u >> round;
            for (u32 k = group.thread; k < half; k += group.threads)
                shared.words[k] += shared.words[k + half];
        }
        if (group.thread != 0u) return;
        Notes notes = probe.notes_of(group.index);
        notes.add(shared.words[0]);
        notes.add(group_load(shared.odd));
    }
};

/// Threads read what others wrote to a buffer before a barrier.
struct GroupExchange {
    Probe probe;

    CAIRN_KERNEL u32 size() const { return 1; }
    CAIRN_KERNEL void operator()(Group group) const {
        for (u32 i = group.thread; i < Probe::items; i += group.threads) probe.floats[i] += float(i);
        group_barrier();
        for (u32 i = group.thread; i < Probe::items; i += group.threads) {
            probe.notes_of(i).add(probe.floats[Probe::items - 1u - i]);
        }
    }
};

}  // namespace cairn::core
