#include "queries/answering.hpp"

namespace cairn {

Queries::Queries(const World& world) : runner_(std::make_unique<core::QueryRunner>(world.simulation_)) {}
Queries::~Queries() = default;
Queries::Queries(Queries&&) noexcept = default;
Queries& Queries::operator=(Queries&&) noexcept = default;

CAIRN_INSTANTIATE_QUERY(Ray);

}  // namespace cairn
