#include "device/late_code.hpp"

#include <cairn/error.hpp>

#ifdef __EMSCRIPTEN__
extern "C" bool host_has_gameplay();
#endif

namespace cairn::core {

void require_late_code() {
#ifdef __EMSCRIPTEN__
    if (!host_has_gameplay())
        throw Error(ErrorCode::DeviceUnavailable,
                    "vehicles and characters need `await cairn.loadGameplay()` first");
#endif
}

}  // namespace cairn::core
