#include "queries/answering.hpp"

namespace cairn {

CAIRN_INSTANTIATE_QUERY(ShapeCast);
CAIRN_INSTANTIATE_QUERY(ShapeQuery);
CAIRN_INSTANTIATE_QUERY(PointQuery);

}  // namespace cairn
