/// In a browser, the modules that are marked `LATE` are downloaded only on request.
#pragma once

#ifdef __EMSCRIPTEN__
#include <cairn/error.hpp>

extern "C" bool host_has_gameplay();
#endif

namespace cairn::core {

/// Comes before whatever gives a world its first use for them. Throws `DeviceUnavailable` if they are not
/// there.
inline void require_late_code() {
#ifdef __EMSCRIPTEN__
    if (!host_has_gameplay())
        throw Error(ErrorCode::DeviceUnavailable,
                    "vehicles, characters, distance fields, voxels, destruction, deformables, particles, "
                    "wind and heat need `await cairn.loadGameplay()` first");
#endif
}

}  // namespace cairn::core
