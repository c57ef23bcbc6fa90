/// EXT_meshopt_compression and KHR_meshopt_compression, by Arseny Kapoulkine's meshoptimizer. The library is
/// loaded when a file first needs it.
#pragma once

#include "io/gltf/allowance.hpp"
#include "io/gltf/files.hpp"

namespace cairn::gltf {

/// Missing unless the buffer view is compressed.
Value meshopt_of(const Value& view);

/// Decodes the bytes that the extension names.
Blob decode_meshopt(const Value& extension, std::string_view bytes, Allowance& allowance);

/// One of the library's functions. Null if either is missing.
void* meshopt_function(const char* name);

}  // namespace cairn::gltf
