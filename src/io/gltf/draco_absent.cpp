#include "io/gltf/decoders.hpp"
#include "io/gltf/draco.hpp"

namespace cairn::gltf {

bool has_draco() { return false; }

DracoMesh decode_draco(const Value& extension, std::string_view /*bytes*/, Allowance& /*allowance*/) {
    if (in_javascript) extension.fail(no_decoder_in_javascript);
    extension.fail("needs Draco, which this build lacks; run `scripts/setup meshes` and build again");
}

}  // namespace cairn::gltf
