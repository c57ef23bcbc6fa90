#include "device/webgpu/own_passes.hpp"

#include <utility>

#include "device/webgpu/own_kernels.hpp"

namespace cairn::core {

/// Generated, in the order that CMakeLists.txt lists the kernels.
const WgslKernel* webgpu_own_kernel(unsigned index);

namespace {

template <unsigned index>
const KernelCode& own_code(const char* name) {
    static const KernelCode code = {name, nullptr, nullptr, webgpu_own_kernel(index), {}};
    return code;
}

}  // namespace

template <>
const KernelCode& code_of<CopyWords>() {
    return own_code<0>("CopyWords");
}
template <>
const KernelCode& code_of<CountDigits>() {
    return own_code<1>("CountDigits");
}
template <>
const KernelCode& code_of<SumDigits>() {
    return own_code<2>("SumDigits");
}
template <>
const KernelCode& code_of<MoveByDigit>() {
    return own_code<3>("MoveByDigit");
}

namespace webgpu {

Pass copy_pass(Span<u32> to, Span<u32> from, u32 count) {
    Pass pass;
    pass.for_each(count, CopyWords{to, from, count});
    return pass;
}

std::size_t sort_count_words(u32 count) {
    return std::size_t{SortRound::digits} * (divide_up(count, SortRound::tile_size) + 1);
}

Pass sort_pass(Span<u32> keys, Span<u32> values, u32 count, const SortScratch& scratch) {
    Pass pass;
    SortRound round = {keys, values, scratch.keys, scratch.values, scratch.counts, count, 0};
    // An even number of rounds, so the keys end where they began.
    for (; round.shift < 32; round.shift += 8) {
        pass.for_each(round.tiles(), CountDigits{round});
        pass.for_each(SortRound::digits, SumDigits{round});
        pass.for_each(round.tiles(), MoveByDigit{round});
        std::swap(round.keys, round.sorted_keys);
        std::swap(round.values, round.sorted_values);
    }
    return pass;
}

}  // namespace webgpu
}  // namespace cairn::core
