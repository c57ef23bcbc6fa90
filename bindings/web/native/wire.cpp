#include "bindings/web/native/wire.hpp"

#include <stdexcept>

extern "C" {
/// Returns false if the function threw.
bool host_run_callback(std::uint32_t number, const double* events);
void host_forget_callback(std::uint32_t number);
}

namespace cairn::web {
namespace {

std::size_t slots_for(std::size_t bytes) { return (bytes + sizeof(double) - 1) / sizeof(double); }

}  // namespace

std::span<const std::byte> Reader::bytes() {
    const auto size = std::size_t(number());
    const auto* first = reinterpret_cast<const std::byte*>(next_);
    next_ += slots_for(size);
    return {first, size};
}

void Writer::number(double value) { slots_.push_back(value); }

void Writer::bytes(std::span<const std::byte> bytes) {
    number(double(bytes.size()));
    const std::size_t first = slots_.size();
    slots_.resize(first + slots_for(bytes.size()));
    if (!bytes.empty()) std::memcpy(&slots_[first], bytes.data(), bytes.size());
}

Callback::Callback(std::uint32_t number)
    : number_(new std::uint32_t(number), [](const std::uint32_t* last) {
          host_forget_callback(*last);
          delete last;
      }) {}

void Callback::operator()(const Events& events) const {
    Writer out;
    write(out, events);
    if (!host_run_callback(*number_, out.slots())) throw std::runtime_error("a callback threw");
}

}  // namespace cairn::web
