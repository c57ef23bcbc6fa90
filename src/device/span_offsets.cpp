#include "device/span_offsets.hpp"

namespace cairn::core {

void NoteOffsets::note(const void* span) const {
    offsets.push_back(u32(static_cast<const char*>(span) - static_cast<const char*>(kernel)));
}

}  // namespace cairn::core
