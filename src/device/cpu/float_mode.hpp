#pragma once

#include <cfenv>

namespace cairn::core {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the
/// application has set. Game engines and audio libraries often flush denormals, which changes bits.
class DefaultFloatMode {
public:
    DefaultFloatMode() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatMode() { std::fesetenv(&callers_); }

    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

private:
    std::fenv_t callers_{};
};

}  // namespace cairn::core
