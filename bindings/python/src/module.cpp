#include <cairn/version.hpp>
#include "bindings.hpp"

namespace cairn::python {

namespace {

void raise_error(ErrorCode code, const std::string& message) {
    const nb::object error_class = nb::module_::import_("cairn._errors").attr("BY_CODE")[to_python(code)];
    PyErr_SetObject(error_class.ptr(), text_of(message).ptr());
}

void translate(const std::exception_ptr& exception, void*) {
    try {
        std::rethrow_exception(exception);
    } catch (const Error& error) {
        raise_error(error.code(), error.what());
    } catch (const Mismatch& mismatch) {
        // A path that begins in a list has no use for the name of a record within it.
        const std::string place = (mismatch.path.starts_with('.') ? mismatch.record : "") + mismatch.path;
        const std::string message = (place.empty() ? "" : place + ": ") + mismatch.complaint;
        if (mismatch.kind == Mismatch::Type) {
            PyErr_SetObject(PyExc_TypeError, text_of(message).ptr());
        } else {
            raise_error(ErrorCode::InvalidArgument, message);
        }
    }
}

void bind(nb::module_& module) {
    module.doc() = "The compiled part of Cairn. Import `cairn` instead.";
    module.attr("VERSION") = cairn::version;
    // Objects that are alive at exit are no fault of the program's.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);

    WorldClass world(module, "World",
                     "Bodies, and the device that simulates them.\n\n"
                     "Edits are staged, and apply in order at the next step or read. Reads wait for the "
                     "device. Threads that share a world take turns.");
    bind_geometry(module);
    bind_world(world);
    bind_edits(world);
    bind_articulations(world);
    bind_controllers(module, world);
    bind_destruction(world);
    bind_deformables(module, world);
    bind_continuum(module, world);
    bind_queries(module);
    bind_snapshots(module, world);
    bind_publishing(world);
    bind_ensemble(module);
    bind_batch(module);
    bind_scene_descs(module);
    bind_decomposition(module);
    bind_scenes(module);
    bind_gltf(module);
    bind_usd_export(module);

    module.def(
        "devices", [] { return without_gil(devices); }, "Probes the CPU, CUDA and WebGPU, in that order.");
}

}  // namespace

}  // namespace cairn::python

NB_MODULE(_core, module) { cairn::python::bind(module); }
