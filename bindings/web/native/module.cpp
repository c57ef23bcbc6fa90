/// What the module exports. bindings/web/src/runtime/engine.ts is the other end.
#include <new>

#include "bindings/web/native/calls.hpp"
#include "device/device.hpp"

extern "C" {
/// A call that fails says so here. The codes are those of `ErrorCode`, and then the two below.
void host_fail(int code, const char* message);
/// One that succeeds gives its result here, which is gone when this returns.
void host_reply(const double* slots);
}

using namespace cairn;
using namespace cairn::web;

namespace {

constexpr int would_block = int(ErrorCode::DeviceLost) + 1, unexpected = would_block + 1;

Table& table() {
    static Table calls;
    return calls;
}

void guarded(const std::function<void()>& action) noexcept {
    try {
        action();
    } catch (const core::WouldBlock& error) {
        host_fail(would_block, error.what());
    } catch (const Error& error) {
        host_fail(int(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        host_fail(int(ErrorCode::OutOfMemory), "WebAssembly has no memory left");
    } catch (const std::length_error&) {
        host_fail(int(ErrorCode::OutOfMemory), "a count is too large for WebAssembly's memory");
    } catch (const std::exception& error) {
        host_fail(unexpected, error.what());
    }
}

}  // namespace

extern "C" {

void cairn_start(std::uint32_t threads, bool webgpu) {
    guarded([&] {
        choose_variant(threads, webgpu);
        bind_core(table());
    });
}

void cairn_start_gameplay() {
    guarded([] { bind_gameplay(table()); });
}

void cairn_start_scenes() {
    guarded([] { bind_scenes(table()); });
}

/// The arguments have all been read before the call can wait, or call back.
void cairn_call(std::uint32_t number, const double* arguments) {
    guarded([&] {
        Reader in(arguments);
        Writer out;
        const Call call = table()[number];
        call.run(call, in, out);
        host_reply(out.slots());
    });
}

void cairn_forget(double object) { forget(ObjectNumber(object)); }

void cairn_report_loss(std::uint32_t device, const char* reason) {
    guarded([&] { report_loss(device, reason); });
}

}  // extern "C"
