#pragma once

#include <array>
#include <string_view>

namespace cairn::render {

/// What is drawn of the physics, over the scene.
struct Overlays {
    bool colliders = false;  ///< Triggers too.
    bool contacts = false;
    bool joints = false;
    bool sleep = false;
    friend bool operator==(const Overlays&, const Overlays&) = default;
};

struct NamedOverlay {
    std::string_view name;
    bool Overlays::*shown;
};

/// In the order of their keys, from 1.
inline constexpr std::array<NamedOverlay, 4> named_overlays{{{"colliders", &Overlays::colliders},
                                                             {"contacts", &Overlays::contacts},
                                                             {"joints", &Overlays::joints},
                                                             {"sleep", &Overlays::sleep}}};

}  // namespace cairn::render
