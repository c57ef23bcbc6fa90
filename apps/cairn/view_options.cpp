#include <algorithm>
#include <stdexcept>

#include "apps/cairn/values.hpp"
#include "apps/cairn/view.hpp"

namespace cairn::cli {

void parse_size(std::string_view text, ViewOptions& options) {
    constexpr std::uint32_t least = 16, most = 8192;  // Every WebGPU adapter has textures so large.
    const std::size_t cross = text.find('x');
    if (cross == std::string_view::npos) throw std::invalid_argument("takes WIDTHxHEIGHT, as in 1280x720");
    options.width = parse_count(text.substr(0, cross), least, most);
    options.height = parse_count(text.substr(cross + 1), least, most);
}

render::Overlays parse_overlays(std::string_view text) {
    render::Overlays overlays;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view name = text.substr(start, text.find(',', start) - start);
        const auto* found = std::find_if(render::named_overlays.begin(), render::named_overlays.end(),
                                         [&](const render::NamedOverlay& o) { return o.name == name; });
        if (found == render::named_overlays.end()) {
            throw std::invalid_argument("takes some of colliders,contacts,joints,sleep, not '" +
                                        std::string(name) + "'");
        }
        overlays.*found->shown = true;
        start += name.size() + 1;
    }
    return overlays;
}

}  // namespace cairn::cli
