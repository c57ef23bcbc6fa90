#pragma once

#include <nanobind/stl/filesystem.h>

#include "convert.hpp"

namespace cairn::python {

template <>
struct Convert<std::filesystem::path> : Native<std::filesystem::path> {
    static constexpr auto name = const_name("str | os.PathLike[str]");
    static std::filesystem::path from(nb::handle value) {
        std::filesystem::path path;
        if (!nb::try_cast(value, path)) throw Mismatch(Mismatch::Type, "a path", value);
        return path;
    }
};

}  // namespace cairn::python
