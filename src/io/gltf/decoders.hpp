/// The decoders of compressed meshes are libraries, which the npm package does without.
#pragma once

namespace cairn::gltf {

#ifdef __EMSCRIPTEN__
constexpr bool in_javascript = true;
#else
constexpr bool in_javascript = false;
#endif

constexpr const char* no_decoder_in_javascript =
    "is compressed; load the file with three.js's GLTFLoader and its decoders, and pass that to "
    "addGltfPhysics";

}  // namespace cairn::gltf
