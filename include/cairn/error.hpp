#pragma once

#include <stdexcept>
#include <string>

namespace cairn {

enum class ErrorCode {
    InvalidArgument,    ///< A value is not finite, out of range, or contradicts another.
    StaleHandle,        ///< The handle is null, was removed, or belongs to another world.
    DeviceUnavailable,  ///< The device is not built in, or has no driver or adapter.
    DeviceFailure,      ///< The device reported a fault.
    OutOfMemory,        ///< A buffer could not grow. The message names it and the size needed.
    InvalidFile,        ///< A file is unreadable, truncated or inconsistent.
    DeviceLost,         ///< The device is gone for good, with all that was on it.
};

/// What every failed call throws. The call has then changed nothing.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace cairn
