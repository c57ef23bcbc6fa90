#pragma once

#include "io/gltf/accessors.hpp"
#include "io/gltf/dialect.hpp"
#include "io/gltf/notices.hpp"

namespace cairn::gltf {

/// What the readers of one file share.
struct Reading {
    /// `file_bytes` counts the buffers' files too.
    Reading(const Document& file, std::uint64_t file_bytes)
        : document(file),
          spelling(find_spelling(file.root())),
          allowance(file_bytes),
          views(file, allowance),
          accessors(file, views, allowance) {}
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;

    const Document& document;
    const Spelling spelling;
    Allowance allowance;
    Views views;
    Accessors accessors;
    Notices notices;
};

}  // namespace cairn::gltf
