#include "guarded.hpp"

#include <cxxabi.h>
#include <unistd.h>

#include <exception>

namespace cairn::python {

namespace {

void retake_gil(PyThreadState* state) {
    try {
        PyEval_RestoreThread(state);
    } catch (...) {
        // The interpreter is exiting, and ends a daemon thread by unwinding its stack. That would free
        // Python objects without the GIL, so the thread stays here, as it does by itself from Python 3.14.
        for (;;) pause();
    }
}

std::exception_ptr attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const abi::__forced_unwind&) {
        for (;;) pause();  // As above.
    } catch (...) {
        return std::current_exception();
    }
    return nullptr;
}

}  // namespace

void run_without_gil(const std::function<void()>& work) {
    PyThreadState* state = PyEval_SaveThread();
    const std::exception_ptr failure = attempt(work);
    retake_gil(state);
    if (failure) std::rethrow_exception(failure);
}

Turn::Turn() : process_(getpid()) {}

void Turn::take(const std::function<void()>& work) {
    if (getpid() != process_) {
        throw Error(ErrorCode::DeviceUnavailable,
                    "This was made before the process forked, and its device stayed with the parent. "
                    "Pass a snapshot to the child instead");
    }
    std::vector<void*> streams;
    if (order_.streams) {
        for (nb::handle stream : order_.streams()) streams.push_back(PyLong_AsVoidPtr(stream.ptr()));
        if (PyErr_Occurred()) throw nb::python_error();
    }
    run_without_gil([&] {
        const std::scoped_lock lock(mutex_);
        const auto lead = [&] {
            for (void* stream : streams) order_.lead(stream);
        };
        for (void* stream : streams) order_.follow(stream);
        try {
            work();
        } catch (const Error&) {
            lead();  // What was queued before the failure still runs.
            throw;
        }
        lead();
    });
}

void Turn::call_back(const std::function<void()>& work) {
    mutex_.unlock();
    retake_gil(PyGILState_GetThisThreadState());
    const std::exception_ptr failure = attempt(work);
    PyEval_SaveThread();
    mutex_.lock();
    if (failure) std::rethrow_exception(failure);
}

void Turn::discard(std::shared_ptr<void> member) {
    if (getpid() != process_) {
        // Its destructor would wait for threads that a fork does not copy.
        static auto& abandoned = *new std::vector<std::shared_ptr<void>>;
        abandoned.push_back(std::move(member));
        return;
    }
    const std::scoped_lock lock(mutex_);
    member.reset();
}

void Turn::order_streams(StreamOrder order) {
    if (!order_.streams) order_ = std::move(order);
}

}  // namespace cairn::python
