#include <cairn/usd_export.hpp>

#include "bindings.hpp"
#include "paths.hpp"
#include "scene_records.hpp"

namespace cairn::python {

CAIRN_STRUCT(Record, Usda, text, notices);

void bind_usd_export(nb::module_& module) {
    module.def(
        "save_usda",
        [](const SceneDesc& desc, const std::filesystem::path& path) {
            return with_copy(desc, [&](const SceneDesc& copy) { return save_usda(copy, path); });
        },
        "desc"_a, "path"_a,
        "Writes a .usda, or a .usd as text, and returns what USD could not hold exactly.");
    module.def(
        "to_usda", [](const SceneDesc& desc) { return with_copy(desc, to_usda); }, "desc"_a,
        "What `save_usda` would write.");
}

}  // namespace cairn::python
