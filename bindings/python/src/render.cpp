/// Publishing poses, for worlds and ensembles.
#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

CAIRN_STRUCT(Record, Visual, body, local, low, high);
CAIRN_STRUCT(Record, Transfers, uploads, uploaded_bytes, readbacks, read_back_bytes);

namespace {

/// A width of 0 gives an array of one dimension.
template <class Number>
nb::object rows_of(const RenderBuffer& buffer, std::size_t width, const RenderPoses& poses,
                   nb::handle owner) {
    if (buffer.size == 0) return nb::none();
    const std::size_t numbers = buffer.size / sizeof(Number);
    const std::size_t shape[] = {width == 0 ? numbers : numbers / width, width};
    const std::size_t dimensions = width == 0 ? 1 : 2;
    if (poses.device == DeviceKind::Cpu) {
        return nb::ndarray<nb::numpy, const Number>(buffer.data, dimensions, shape, owner)
            .cast(nb::rv_policy::reference);
    }
    // Frameworks may refuse an array on a GPU that says that it is read-only.
    return nb::ndarray<nb::array_api, Number>(buffer.data, dimensions, shape, owner, nullptr,
                                              nb::dtype<Number>(), nb::device::cuda::value, poses.gpu)
        .cast(nb::rv_policy::reference);
}

/// They are guarded because the last of them may free the world, which uses the device.
nb::object views_of(Guarded<RenderPoses> guarded_poses) {
    const RenderPoses& poses = *guarded_poses.shared();
    const nb::capsule owner(new Guarded(std::move(guarded_poses)),
                            [](void* kept) noexcept { delete static_cast<Guarded<RenderPoses>*>(kept); });
    return nb::module_::import_("cairn").attr("RenderPoses")(
        poses.device, rows_of<float>(poses.previous, 8, poses, owner),
        rows_of<float>(poses.current, 8, poses, owner),
        rows_of<std::int32_t>(poses.visual_bodies, 0, poses, owner),
        rows_of<float>(poses.matrices, 16, poses, owner), rows_of<float>(poses.bounds, 8, poses, owner),
        rows_of<float>(poses.vertices, 8, poses, owner),
        rows_of<std::int32_t>(poses.indices, 0, poses, owner),
        rows_of<float>(poses.particles, 8, poses, owner), poses.worlds, poses.poses_per_world,
        poses.visuals_per_world, poses.vertices_per_world, poses.indices_per_world, poses.particles_per_world,
        poses.epoch, poses.revision);
}

/// An array of the caller's to publish into, which it holds while the engine writes.
class Destination {
public:
    Destination(const std::string& name, nb::handle given, bool on_cuda) {
        if (given.is_none()) return;
        if (!nb::try_cast(given, array_, /*convert=*/false)) {
            Mismatch mismatch(Mismatch::Type, "a dense, writable array of float32", given);
            mismatch.path = name;
            throw Mismatch(mismatch);
        }
        if (array_.device_type() != (on_cuda ? nb::device::cuda::value : nb::device::cpu::value)) {
            throw Error(ErrorCode::InvalidArgument, name + " must be where the poses are published: on " +
                                                        (on_cuda ? "CUDA" : "the host"));
        }
        if (array_.size() == 0) throw Error(ErrorCode::InvalidArgument, name + " is empty");
    }

    [[nodiscard]] RenderBuffer buffer() const {
        return array_.is_valid() ? RenderBuffer{.data = array_.data(), .size = array_.nbytes()}
                                 : RenderBuffer{};
    }

private:
    nb::ndarray<float, nb::c_contig> array_;
};

void* stream_handle(nb::handle stream) {
    const nb::object handle_of = nb::module_::import_("cairn._streams").attr("handle_of");
    return PyLong_AsVoidPtr(handle_of(stream.is_none() ? nb::int_(0) : stream).ptr());
}

template <class T>
nb::object publish(Guarded<T>& self, Flag on_host, Flag matrices, Flag bounds, float alpha,
                   nb::handle previous_into, nb::handle current_into, nb::handle matrices_into,
                   nb::handle cuda_stream) {
    const bool on_cuda = guarded(&T::device)(self).kind == DeviceKind::Cuda && !on_host;
    const Destination previous("previous_into", previous_into, on_cuda);
    const Destination current("current_into", current_into, on_cuda);
    const Destination transforms("matrices_into", matrices_into, on_cuda);
    // No array library can read WebGPU's buffers.
    const PublishOptions options = {.on_host = !on_cuda,
                                    .matrices = matrices,
                                    .bounds = bounds,
                                    .alpha = alpha,
                                    .previous_into = previous.buffer(),
                                    .current_into = current.buffer(),
                                    .matrices_into = transforms.buffer(),
                                    .cuda_stream = stream_handle(cuda_stream)};
    return views_of(Guarded(self.edit([&](T& it) { return it.publish(options); }), self.turn()));
}

template <class T>
void bind_publishing_of(nb::class_<Guarded<T>>& type) {
    type.def(
            "publish", publish<T>, nb::kw_only(), "on_host"_a = false, "matrices"_a = false,
            "bounds"_a = false, "alpha"_a = 1.0f, "previous_into"_a = nb::none(),
            "current_into"_a = nb::none(), "matrices_into"_a = nb::none(), "cuda_stream"_a = nb::none(),
            nb::sig("def publish(self, *, on_host: bool = False, matrices: bool = False, "
                    "bounds: bool = False, alpha: float = 1.0, previous_into: typing.Any = None, "
                    "current_into: typing.Any = None, matrices_into: typing.Any = None, "
                    "cuda_stream: typing.Any = None) -> cairn.RenderPoses"),
            "Brings the arrays that a renderer reads up to date.\n\n"
            "On CUDA they stay there, in order with `cuda_stream` or the default stream, unless `on_host`. "
            "From WebGPU they are read to the host. The matrices lie at `alpha`, from the previous pose at 0 "
            "to the current one at 1. Each `_into` is an array of the caller's, which gets a copy.")
        .def("set_visuals", guarded(&T::set_visuals), "visuals"_a,
             "Chooses what each visual slot follows. With none, each body has the slot of its index.")
        .def("set_visual", guarded(&T::set_visual), "slot"_a, "visual"_a,
             "Changes one of the chosen slots, or adds it and empty ones before it.")
        .def("transfers", guarded(&T::transfers), "What has crossed between the host and GPUs so far.");
}

}  // namespace

void bind_publishing(WorldClass& world) { bind_publishing_of(world); }
void bind_publishing(nb::class_<Guarded<Ensemble>>& ensemble) { bind_publishing_of(ensemble); }

}  // namespace cairn::python
