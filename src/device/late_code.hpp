/// In a browser, the modules that are marked `LATE` are downloaded only on request.
#pragma once

namespace cairn::core {

/// Comes before whatever gives a world its first use for them. Throws `DeviceUnavailable` if they are not
/// there.
void require_late_code();

}  // namespace cairn::core
