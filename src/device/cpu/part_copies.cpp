#include "device/cpu/part_copies.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace cairn::core {
namespace {

/// The least that is worth handing to another thread.
constexpr std::size_t piece_size = std::size_t{64} << 10;

/// An item is one piece of one move.
struct Job {
    std::vector<PartCopy> pieces;
    const u32* moves;
};

void copy_items(const void* context, u32 begin, u32 end) {
    const auto& [pieces, moves] = *static_cast<const Job*>(context);
    for (u32 item = begin; item < end; ++item) {
        const std::size_t move = item / u32(pieces.size());
        const PartCopy& piece = pieces[item % u32(pieces.size())];
        std::byte* to = piece.to + piece.to_stride * (moves ? moves[2 * move] : move);
        if (piece.copied > 0)
            std::memcpy(to, piece.from + piece.from_stride * (moves ? moves[2 * move + 1] : move),
                        piece.copied);
        std::memset(to + piece.copied, 0, piece.written - piece.copied);
    }
}

}  // namespace

void copy_on_host(Team& team, std::span<const PartCopy> copies, const u32* moves, u32 count) {
    if (count == 0) return;
    Job job = {{}, moves};
    std::size_t total = 0;
    for (const PartCopy& copy : copies) {
        for (std::size_t start = 0; start < copy.written; start += piece_size) {
            const std::size_t skipped = std::min(start, copy.copied);
            job.pieces.push_back({copy.to + start, copy.from + skipped, copy.to_stride, copy.from_stride,
                                  std::min(piece_size, copy.copied - skipped),
                                  std::min(piece_size, copy.written - start)});
        }
        total += copy.written;
    }
    if (total == 0) return;

    const u32 items = count * u32(job.pieces.size());
    const u32 grain = u32(piece_size / (total / job.pieces.size()));
    const auto copy_all = [&] { team.for_ranges(items, grain, copy_items, &job); };
    team.would_share(items, grain) ? team.assemble(copy_all) : copy_all();
}

}  // namespace cairn::core
