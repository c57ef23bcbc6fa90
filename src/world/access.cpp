#include <cairn/detail/access.hpp>
#include <cairn/error.hpp>

namespace cairn::core {

const std::shared_ptr<Simulation>& Access::share() const {
    if (!grant_) throw Error(ErrorCode::StaleHandle, "the world was moved from");
    if (!*grant_) throw Error(ErrorCode::StaleHandle, "the world's lease was released");
    return *grant_;
}

}  // namespace cairn::core
