/// Expressions, statements, aggregates and templates.
#pragma once

#include "probe.hpp"

namespace cairn::core {

struct Arithmetic {
    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        const u32 x = scramble(i);
        const i32 s = i32(i) - 150;
        notes.add(x * 3u + (x >> 7) - (x << (i & 31u)));
        notes.add(x / (i + 1u) + x % (i + 1u));
        notes.add((-x ^ ~i) | (x & 0xf0u));
        notes.add(s / 7 + 100 * (s % 7));
        notes.add(s >> 2);
        notes.add(-s - -3);
        notes.add(select(s < 3, i, x) + select(i > 9u, 1u, 2u));
        notes.add(min(x, i << 24u) ^ max(x, 1u << 31u));
        notes.add(lowest_bit(i));
        notes.add(abs(float(s)) + clamp(float(s), -4.0f, 9.0f));
        notes.add(float_of(bits_of(float(s)) ^ 0x80000000u));
        notes.add(abs(sqrt(float(i * i)) - float(i)) < 0.01f);
        notes.add(both(s<3, i> 2u));
    }
};

/// What a sum lost to rounding, which algebra says is nothing.
struct Rounding {
    CAIRN_KERNEL static void run(const Probe& probe, u32 i, Notes& notes) {
        const float large = 1e7f + float(i);
        const float small = 0.125f * probe.floats[i];
        const float sum = rounded(large + small);
        notes.add(small - rounded(sum - large));
    }
};

enum Plain { plain_low = -2, plain_next };

struct Casts {
    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        const i32 s = i32(i) - 150;
        notes.add(u32(s));
        notes.add(i32(0.25f * float(s)));
        notes.add(static_cast<u32>(0.5f * static_cast<float>(i)));
        notes.add(bool(i & 2u));
        notes.add(bool(float(s)));
        notes.add(float(s < 0) + float(u32(i > 7u)));
        notes.add((s < 0) + (i > 7u) * 2);
        notes.add((s < 0) != (i > 7u));
        notes.add(Tint(i % 7u) == Tint::Blue);
        notes.add(u32(Tint::Green) + i);
        notes.add(s + plain_next);
        bool flag = i > 100u;
        flag |= (i & 1u) != 0u;
        flag &= s != 51;
        notes.add(flag);
        (void)flag;
    }
};

constexpr u32 wrapped = 0xfffffff0u + 0x20u * 0x10000001u;
constexpr Vec3 diagonal = {1.0f, 2.0f, 3.0f};
constexpr Corner home = {diagonal, 0x80000001u, -2147483647 - 1};
constexpr u32 primes[5] = {2, 3, 5, 7};
CAIRN_KERNEL constexpr u32 twice(u32 x) { return 2u * x; }

struct Constants {
    static constexpr u32 width = twice(3);
    static constexpr float third = 1.0f / 3.0f;

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        notes.add(wrapped + i);
        notes.add(none + 2u);
        notes.add(0u - 1u);
        notes.add(home.tag * 6u);
        notes.add(home.depth);
        notes.add(-7 / 2 + 10 * (-7 % 2));
        notes.add(Vec3{diagonal} + home.at);
        notes.add(primes[i % 5u] + primes[1]);
        notes.add(width + u32(sizeof(Aligned)));
        notes.add(third);
        notes.add(pi);
        notes.add(huge);
        notes.add(0.1f);
        notes.add(16777217.0f);
        notes.add(3.40282347e38f);
        notes.add(-1.17549435e-38f);
        notes.add(bits_of(2.0f) * 5u);
        static constexpr u32 local = 9;
        notes.add(local << 30u);
    }
};

struct SideEffects {
    CAIRN_KERNEL static bool bump(u32& x, u32 by) {
        x = x * 3u + by;
        return (x & 2u) != 0u;
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        u32 list[6] = {};
        u32 n = i % 2u;
        list[n++] = 7u;
        list[++n] = 8u;
        list[n--] += i;
        list[n++]++;
        for (u32 k = 0; k < 6u; ++k) notes.add(list[k]);

        u32 x = i;
        notes.add(i % 3u == 0u && bump(x, 1u));
        notes.add(i % 5u == 0u || bump(x, 2u) || bump(x, 3u));
        notes.add((i & 4u) != 0u ? x++ : --x);
        const Corner corner = bump(x, 4u) ? Corner{splat(1.0f), x++, 1} : Corner{splat(2.0f), x--, 2};
        notes.add(corner.tag);
        const u32 in_order[3] = {x, x += 5u, x++};
        notes.add(in_order[0] + 3u * in_order[1] + 7u * in_order[2]);
        (i & 1u) != 0u ? void(x += 2u) : void(x *= 2u);
        ((i & 8u) != 0u ? list[0] : list[n]) = 99u;
        notes.add(list[0]);

        u32 y = 0;
        u32 z = 0;
        y = z = x;
        (y <<= 2) ^= 5u;
        z %= 11u;
        float f = float(i);
        f++;
        f *= 2;
        notes.add(y + z);
        notes.add(f);
    }
};

struct ControlFlow {
    CAIRN_KERNEL static u32 weight(Tint tint) {
        switch (tint) {
            case Tint::Red:
                return 1;
            case Tint::Green:
            default:
                return 2;
            case Tint::Blue: {
                return 3;
            }
        }
    }

    CAIRN_KERNEL static u32 steps_to_one(u32 x) {
        for (u32 steps = 0;; ++steps) {
            if (x <= 1u || steps == 20u) return steps;
            x = x % 2u == 0u ? x / 2u : 3u * x + 1u;
        }
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        notes.add(weight(Tint(i % 7u)));
        notes.add(steps_to_one(i));

        u32 sum = 0;
        for (u32 a = 0, b = i; a < 9u; ++a, b /= 2u) {
            switch (i32(b % 5u)) {
                case 0:
                    continue;
                case 1:
                case 2:
                    if (a == 3u) break;
                    sum += b;
                    break;
                case 3:
                    sum ^= a;
            }
            if (sum > 400u) break;
            u32 fresh = 0;
            Corner zeroed = {};
            zeroed.tag += ++fresh;
            sum += zeroed.tag;
        }
        notes.add(sum);

        u32 n = i % 6u;
        do {
            if (n == 3u) continue;
            sum += n;
        } while (n-- > 1u);
        n = i % 4u;
        while (n++ < 5u) {
            if (n == 2u) continue;
            sum *= 3u;
        }
        notes.add(sum + n);

        if (const u32 rest = i % 3u; rest == 0u) {
            notes.add(1u);
        } else if (rest == 1u) {
            notes.add(2u);
        } else {
            notes.add(rest + 1u);
        }
    }
};

/// Short loops over arrays, which are unrolled.
struct ShortLoops {
    CAIRN_KERNEL static u32 first_above(const u32 (&list)[4], u32 limit) {
        for (u32 k = 0; k < 4u; ++k) {
            if (list[k] > limit) return k;
        }
        return none;
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        u32 list[4] = {i % 2u, i % 3u, i % 5u, i % 7u};
        u32 sum = 0;
        for (u32 k = 0; k < 4u; ++k) {
            sum += 1000u;
            if (list[k] == 2u) break;
            const u32 doubled = 2u * list[k];
            if (doubled == 0u) continue;
            if (k == 1u) continue;
            sum = 3u * sum + doubled;
        }
        for (i32 k = 1; k < 4; k++) {
            if (list[k] == 1u) continue;
            if (list[k - 1] == 0u) break;
            list[k] += list[k - 1];
        }
        notes.add(sum);
        notes.add(first_above(list, 3u));
    }
};

struct Defaults {
    u32 id = none;
    Vec3 axis = {0.0f, 1.0f, 0.0f};
    bool live = true;
    float weights[2] = {4.0f};
    u32 spare = 0;

    bool operator==(const Defaults& other) const { return id == other.id; }
};

struct Aggregates {
    CAIRN_KERNEL static Corner moved(Corner corner, float by = 3.0f) {
        corner.at.x += by;
        return corner;
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        Defaults plain;
        const Defaults named = {.id = i, .live = false};
        Defaults several[3] = {{7u}};
        several[i % 3u].axis.z = 2.0f;
        notes.add(plain.id + named.id + several[0].id + several[2].id);
        notes.add(plain.axis + named.axis + several[1].axis);
        notes.add(plain.live && !named.live);
        notes.add(named.weights[i % 2u]);
        notes.add(several[0] != named);

        Corner unset;
        unset.at = Vec3();
        unset.tag = u32();
        unset.depth = i32{4};
        const auto copy = moved(unset);
        notes.add(copy.at + moved(copy, 1.0f).at + unset.at);

        u32 grid[3][2];
        for (u32 row = 0; row < 3u; ++row) {
            for (u32 column = 0; column < 2u; ++column) grid[row][column] = i * row + column;
        }
        notes.add(grid[i % 3u][i32(i % 2u)]);

        struct Local {
            u32 low, high;
        };
        using Pair = Local;
        Pair pairs[2] = {{1, i}, {i, 2}};
        pairs[0] = pairs[i & 1u];
        notes.add(pairs[0].low);
    }
};

template <class Real, u32 count>
struct Row {
    using Index = Word<Real>;
    static constexpr u32 last = count - 1;

    Vector<Real> points[count];
    Word<Real> ids[count];
    Index spare[2];
};

template <template <class> class Shape, Tint tint, bool doubled>
struct Painter {
    Shape<float> shape;

    CAIRN_KERNEL float paint() const {
        if constexpr (doubled) {
            return 2.0f * Painter<Shape, tint, false>{shape}.paint();
        } else {
            return shape.x + float(u32(tint));
        }
    }
};

template <class Real>
struct Single {
    Real x;
};

struct Templates {
    template <class Real, u32 count>
    CAIRN_KERNEL static Real total(const Row<Real, count>& row) {
        Real sum = Real(0.0f);
        for (u32 k = 0; k <= row.last; ++k) sum += row.points[k].y + Real(row.ids[k]);
        return sum * Real(LaneTraits<Real>::count);
    }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        Row<float, 2> two = {};
        Row<float, 5> five = {};
        two.points[i % 2u].y = 3.0f;
        five.ids[i % 5u] = i;
        notes.add(total(two) + total(five));
        notes.add(Painter<Vector, Tint::Blue, true>{splat(float(i))}.paint());
        notes.add(Painter<Single, Tint::Blue, true>{{1.0f}}.paint());
        notes.add(Painter<Single, Tint::Green, false>{{1.0f}}.paint());
        const Single<Single<u32>> nested[2] = {{{i}}, {{4u}}};
        notes.add(nested[i & 1u].x.x);
    }
};

struct Naming {
    struct Filter {
        u32 type, ref, ref_, _hidden;
    };

    CAIRN_KERNEL static u32 loop(u32 self, u32 var) { return self * 2u + var; }
    CAIRN_KERNEL static u32 main(u32 words) { return words + 1u; }

    CAIRN_KERNEL static void run(const Probe&, u32 i, Notes& notes) {
        const Filter filter = {i, 2u, 3u, 4u};
        const u32 target = loop(filter.type, filter.ref);
        const u32 args = main(filter.ref_ + filter._hidden);
        u32 f32 = target + args;
        {
            const u32 before = f32;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
            const u32 target = before + 1u;
#pragma GCC diagnostic pop
            f32 *= target;
        }
        const u32 scramble = cairn::core::scramble(f32 + target);
        notes.add(cairn::core::scramble(scramble));
    }
};

}  // namespace cairn::core
