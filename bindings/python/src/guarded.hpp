/// Lets other Python threads run during the engine's calls, and keeps them out of the object that is in use.
#pragma once

#include <cairn/error.hpp>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <utility>

#include "convert.hpp"

namespace cairn::python {

/// Runs work that touches nothing of Python's.
void run_without_gil(const std::function<void()>& work);

/// Hands back the result of work that `run` takes as a procedure.
template <class Run, class Work>
auto result_of(const Run& run, const Work& work) {
    if constexpr (std::is_void_v<decltype(work())>) {
        run(work);
    } else {
        std::optional<std::decay_t<decltype(work())>> result;
        run([&] { result.emplace(work()); });
        return std::move(*result);
    }
}

auto without_gil(const auto& work) { return result_of(run_without_gil, work); }

/// Puts an ensemble's work in order with that of the CUDA streams on which its arrays are used.
struct StreamOrder {
    nb::object streams{};  ///< A callable that lists their handles.
    std::function<void(void*)> follow{}, lead{};
};

/// The right to use a family of objects: a world, an ensemble or a batch, and all that came from it.
/// Whoever has it never waits for the GIL, so the two cannot deadlock.
class Turn {
public:
    Turn();

    /// Waits for the turn, and runs the work without the GIL.
    void take(const std::function<void()>& work);
    /// Within `take`: gives up the turn, runs the work with the GIL, and takes the turn again.
    void call_back(const std::function<void()>& work);
    /// Lets go of a member of the family.
    void discard(std::shared_ptr<void> member);

    /// Once there is one, it is kept.
    void order_streams(StreamOrder order);

private:
    std::mutex mutex_;
    int process_;
    StreamOrder order_;
};

/// What a Python object holds of an engine object that serves one thread at a time.
template <class T>
class Guarded {
public:
    explicit Guarded(T value, std::shared_ptr<Turn> turn = std::make_shared<Turn>())
        : turn_(std::move(turn)), value_(std::make_shared<T>(std::move(value))) {}
    /// A part of another object, which it keeps alive. A constant part can only be read.
    template <class Part, class Whole>
    Guarded(Part& part, const Guarded<Whole>& whole)
        : turn_(whole.turn()),
          value_(whole.shared(), const_cast<T*>(&part)),
          read_only_(std::is_const_v<Part>) {}

    Guarded(Guarded&&) noexcept = default;
    Guarded& operator=(Guarded&&) = delete;
    ~Guarded() {
        if (value_) turn_->discard(std::move(value_));
    }

    auto read(const auto& work) const {
        return result_of([&](const auto& procedure) { turn_->take(procedure); },
                         [&]() -> decltype(auto) { return work(std::as_const(*value_)); });
    }
    auto edit(const auto& work) {
        if (read_only_) throw Error(ErrorCode::InvalidArgument, "A replay's world can only be read");
        return read([&](const T&) -> decltype(auto) { return work(*value_); });
    }
    /// Wraps what `work` makes of this object, as one of its family.
    auto derive(const auto& work) const { return Guarded<decltype(read(work))>(read(work), turn_); }

    /// Another of the family, for use during this one's turn.
    template <class Other>
    Other& relative(const Guarded<Other>& other, const char* complaint) const {
        if (other.turn() != turn_) throw Error(ErrorCode::InvalidArgument, complaint);
        return *other.shared();
    }

    [[nodiscard]] const std::shared_ptr<Turn>& turn() const { return turn_; }
    [[nodiscard]] const std::shared_ptr<T>& shared() const { return value_; }

private:
    std::shared_ptr<Turn> turn_;
    std::shared_ptr<T> value_;
    bool read_only_ = false;
};

/// An argument as a value of its own, which no other thread can change during the call.
template <class T>
struct Owned {
    using Type = T;
};
template <class T>
struct Owned<std::span<const T>> {
    using Type = std::vector<T>;
};
template <>
struct Owned<std::string_view> {
    using Type = std::string;
};
template <>
struct Owned<bool> {
    using Type = Flag;
};
template <class T>
using Argument = typename Owned<std::decay_t<T>>::Type;

/// Makes a method of the engine's into one of its guard.
template <class T, class Result, class... Parameters>
auto guarded(Result (T::*method)(Parameters...)) {
    return [method](Guarded<T>& self, Argument<Parameters>... arguments) {
        return self.edit([&](T& object) { return (object.*method)(arguments...); });
    };
}

template <class T, class Result, class... Parameters>
auto guarded(Result (T::*method)(Parameters...) const) {
    return [method](const Guarded<T>& self, Argument<Parameters>... arguments) {
        return self.read([&](const T& object) { return (object.*method)(arguments...); });
    };
}

/// The same for one of several overloads, which is chosen by its parameters.
template <class... Parameters>
struct Overload {
    template <class T, class Result>
    auto operator()(Result (T::*method)(Parameters...)) const {
        return guarded(method);
    }
    template <class T, class Result>
    auto operator()(Result (T::*method)(Parameters...) const) const {
        return guarded(method);
    }
};

template <class... Parameters>
inline constexpr Overload<Parameters...> overload{};

}  // namespace cairn::python
