#include "device/webgpu/part_copier.hpp"

#include <algorithm>
#include <bit>
#include <cairn/error.hpp>
#include <cstdint>

namespace cairn::core {

/// Generated, in the order that CMakeLists.txt lists the kernels.
const WgslKernel* webgpu_copy_kernel(unsigned index);

template <>
const KernelCode& code_of<MoveWords>() {
    static const KernelCode code = {"MoveWords", nullptr, nullptr, webgpu_copy_kernel(0), {}};
    return code;
}
template <>
const KernelCode& code_of<MoveRecords<false>>() {
    static const KernelCode code = {"MoveRecords<false>", nullptr, nullptr, webgpu_copy_kernel(1), {}};
    return code;
}
template <>
const KernelCode& code_of<MoveRecords<true>>() {
    static const KernelCode code = {"MoveRecords<true>", nullptr, nullptr, webgpu_copy_kernel(2), {}};
    return code;
}

namespace webgpu {
namespace {

constexpr std::size_t plans_kept = 8;
/// Limits the harm of a low guess at the number of moves.
constexpr u32 fewest_expected = 64;

static_assert(sizeof(WordCopy) == MoveWords::row_size * sizeof(u32));

u32 in_words(std::size_t bytes) { return u32(bytes / sizeof(u32)); }

}  // namespace

void PartCopier::copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected) {
    const u32 room = in_words(memory_.find(moves.data, 0, sizeof(u32)).parts.size) / 2;
    // On lavapipe, too few threads would lose work.
    expected = gpu_.info().software || expected >= room
                   ? room
                   : std::min(std::bit_ceil(std::max(expected, fewest_expected)), room);
    for (const Plan& plan : plans_) {
        if (plan.moves.list.data == moves.data && plan.expected == expected &&
            std::ranges::equal(plan.buffers, buffers)) {
            plan.program->run();
            return;
        }
    }
    if (plans_.size() == plans_kept) plans_.pop_front();
    plans_.emplace_back(make_plan(buffers, {moves, 0}, expected)).program->run();
}

void PartCopier::copy_parts(const BufferCopy& buffers, u32 worlds) {
    make_plan({&buffers, 1}, {{}, worlds}, worlds).program->run();
}

void PartCopier::forget(const void* buffer) noexcept {
    const auto names_it = [&](const BufferCopy& copy) { return copy.to == buffer || copy.from == buffer; };
    std::erase_if(plans_, [&](const Plan& plan) {
        return plan.moves.list.data == buffer || std::ranges::any_of(plan.buffers, names_it);
    });
}

PartCopier::Plan PartCopier::make_plan(std::span<const BufferCopy> buffers, Moves moves, u32 expected) {
    Pass pass;
    const auto add = [&](const auto& kernel) {
        pass.for_each(u32(std::min<std::uint64_t>(std::uint64_t{kernel.words} * expected, none)), kernel);
    };
    const Allocation nothing;
    std::vector<WordCopy> rows;
    u32 arena_words = 0;
    for (const BufferCopy& buffer : buffers) {
        const Allocation& to = buffer.to ? memory_.find(buffer.to) : nothing;
        const Allocation& from = buffer.from ? memory_.find(buffer.from) : nothing;
        const u32 words = in_words(to.parts.size);
        if (words == 0) continue;
        if (buffer.from && !to.own != !from.own)
            throw Error(ErrorCode::DeviceFailure,
                        "webgpu cannot copy between the worlds' words and their records");

        const WordCopy copy = {in_words(to.offset),
                               in_words(to.parts.stride),
                               in_words(from.offset),
                               in_words(from.parts.stride),
                               std::min(words, in_words(from.parts.size)),
                               arena_words};
        const Span<RecordWord> target = {static_cast<RecordWord*>(buffer.to)};
        if (!to.own) {
            rows.push_back(copy);
            arena_words += words;
        } else if (buffer.from == buffer.to || copy.copied == 0) {
            add(MoveRecords<true>{target, {}, copy, words, moves});
        } else {
            add(MoveRecords<false>{target, {static_cast<RecordWord*>(buffer.from)}, copy, words, moves});
        }
    }

    Plan plan = {{buffers.begin(), buffers.end()}, moves, expected, nullptr, nullptr};
    if (!rows.empty()) {
        plan.table = make_scratch(memory_, rows.size() * MoveWords::row_size, "plan a copy in");
        memory_.write(*plan.table, 0, std::as_bytes(std::span(rows)));
        add(MoveWords{{}, words_of(plan.table.get()), u32(rows.size()), arena_words, moves});
    }
    plan.program = std::make_unique<BoundProgram>(gpu_, memory_, clock_, pass.dispatches());
    return plan;
}

}  // namespace webgpu
}  // namespace cairn::core
