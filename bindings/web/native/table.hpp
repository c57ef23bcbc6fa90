/// The calls that JavaScript can make, by number.
///
/// Each file of calls is a function template over a binder. With `Table` it fills this list, and with
/// `Schema` it describes the same calls for the generator of their TypeScript. A call is named as it appears
/// there:
///
///     "World.applyImpulse(body, impulse, point?)"   a method, whose C++ function also takes the object
///     "World.pose(body, into?)"                     it can fill an earlier result, and so allocate nothing
///     "Hull.vertices"                               a property that never changes
///     "Cairn.createWorld(desc?)"                    a method of the module itself
#pragma once

#include <functional>
#include <string_view>
#include <tuple>

#include "bindings/web/native/wire.hpp"

namespace cairn::web {

/// Whether a call waits for a GPU. If it may, it also gets a form that returns a promise.
enum class Waits { Never, Sometimes, Always };

/// How an argument is held while its call runs, and how it is passed.
template <class T>
struct Argument {
    using Held = T;
    static T& pass(T& held) { return held; }
};
template <Object T>
struct Argument<T> {
    using Held = Shared<T>;
    static T& pass(Held& held) { return *held.object; }
};
template <class T>
struct Argument<std::span<const T>> : Argument<std::vector<T>> {};
template <>
struct Argument<std::string_view> : Argument<std::string> {};

template <class Function>
struct Signature;
template <class R, class... Parameters>
struct Signature<R (*)(Parameters...)> {
    using Result = std::remove_cvref_t<R>;
    using Arguments = std::tuple<Argument<std::remove_cvref_t<Parameters>>...>;
};
template <class R, class Class, class... Parameters>
struct Signature<R (Class::*)(Parameters...)> : Signature<R (*)(Class&, Parameters...)> {};
template <class R, class Class, class... Parameters>
struct Signature<R (Class::*)(Parameters...) const> : Signature<R (*)(Class&, Parameters...)> {};

/// A lambda becomes a pointer, so that calls with one signature share their code.
template <class Function>
auto as_pointer(Function function) {
    if constexpr (std::is_class_v<Function>) {
        return +function;
    } else {
        return function;
    }
}

/// Throws before a call has begun, if it is on the GPU and cannot be suspended.
void check_can_block(DeviceKind device);

template <class T>
void check_can_block(const T& subject) {
    if constexpr (requires { subject.device().kind; }) {
        check_can_block(subject.device().kind);
    } else if constexpr (requires { subject.world().device(); }) {
        check_can_block(subject.world());
    }
}

struct Call {
    void (*run)(const Call& call, Reader& in, Writer& out);
    Waits waits;
    std::array<std::byte, 2 * sizeof(void*)> function{};  ///< A pointer to a function or to a method.
};

template <class Function, class... Arguments>
void run_call(const Call& call, Reader& in, Writer& out, std::tuple<Arguments...>* /*types*/) {
    using Result = typename Signature<Function>::Result;
    Function function;
    std::memcpy(&function, call.function.data(), sizeof function);
    std::tuple<typename Arguments::Held...> all;
    const auto run = [&](typename Arguments::Held&... held) -> Result {
        (read(in, held), ...);
        if (call.waits == Waits::Always) (check_can_block(Arguments::pass(held)), ...);
        return std::invoke(function, Arguments::pass(held)...);
    };
    if constexpr (std::is_void_v<Result>) {
        std::apply(run, all);
    } else if constexpr (Object<Result>) {
        write(out, Shared<Result>{std::make_shared<Result>(std::apply(run, all))});
    } else {
        write(out, std::apply(run, all));
    }
}

class Table {
public:
    void add(const char* name, auto function, const char* doc = "") {
        add(name, function, Waits::Never, doc);
    }
    void add(const char* /*name*/, auto function, Waits waits, const char* /*doc*/ = "") {
        add_pointer(as_pointer(function), waits);
    }

    /// A copy, since the table may grow while a call waits.
    [[nodiscard]] Call operator[](std::size_t number) const { return calls_.at(number); }

private:
    template <class Function>
    void add_pointer(Function function, Waits waits) {
        const auto run = [](const Call& call, Reader& in, Writer& out) {
            run_call<Function>(call, in, out, static_cast<typename Signature<Function>::Arguments*>(nullptr));
        };
        static_assert(sizeof function <= sizeof(Call::function));
        std::memcpy(calls_.emplace_back(Call{run, waits}).function.data(), &function, sizeof function);
    }

    std::vector<Call> calls_;
};

}  // namespace cairn::web
