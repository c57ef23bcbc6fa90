#pragma once

#include <array>
#include <string>

#include "render/math.hpp"

namespace cairn::render {

/// What the user did since the last frame. At most one button changes in it, so no click is lost.
struct Input {
    enum Button { Left, Right, Middle };
    static constexpr char escape = 27;

    vec2 pointer{-1};  ///< In pixels.
    vec2 travel{0};    ///< With the buttons as they now are.
    std::array<bool, 3> down{};
    bool pressed = false;  ///< Whether a button went down just now.
    bool shift = false;    ///< When it did.
    float scroll = 0;
    std::string typed{};  ///< ASCII only.
    bool idle = true;     ///< Whether nothing at all happened.
};

}  // namespace cairn::render
