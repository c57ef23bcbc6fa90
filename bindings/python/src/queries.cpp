#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

/// Closest hits, which Python gets as one array for each of their members.
struct HitArrays {
    std::vector<std::optional<Hit>> hits;
};

template <>
struct Convert<HitArrays> {
    static constexpr auto name = const_name("cairn.HitArrays");
    static inline PythonClass python_class{"HitArrays"};

    static nb::object to(const HitArrays& arrays) {
        const std::size_t count = arrays.hits.size();
        std::vector<std::int32_t> body(count, -1), collider(count, -1), triangle(count, -1);
        std::vector<float> distance(count, infinity);
        std::vector<Vec3> point(count), normal(count);
        std::vector<std::uint8_t> inside(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<Hit>& hit = arrays.hits[i];
            if (!hit) continue;
            body[i] = std::int32_t(hit->body.index);
            collider[i] = std::int32_t(hit->collider.index);
            if (hit->triangle) triangle[i] = std::int32_t(*hit->triangle);
            distance[i] = hit->distance;
            point[i] = hit->point;
            normal[i] = hit->normal;
            inside[i] = hit->inside;
        }
        const auto indices = [&](const auto& values) { return to_numpy<std::int32_t>(values, {count}); };
        return python_class.get()(indices(body), indices(collider), indices(triangle),
                                  to_numpy<float>(distance, {count}), to_numpy(point), to_numpy(normal),
                                  to_numpy<bool>(inside, {count}));
    }
};

namespace {

using MaybeFilter = std::optional<QueryFilter>;
using OneQuery = std::variant<Ray, ShapeCast, ShapeQuery, PointQuery>;
using ManyQueries =
    std::variant<std::vector<Ray>, std::vector<ShapeCast>, std::vector<ShapeQuery>, std::vector<PointQuery>>;

/// A single origin or direction serves all of the rays.
std::vector<Ray> rays_of(Numbers<float> origins, Numbers<float> directions, float max_distance,
                         std::optional<Body> ignore) {
    const auto rows = [](Numbers<float>& numbers, const char* name) {
        if (numbers.shape.size() == 1) numbers.shape.insert(numbers.shape.begin(), 1);
        return points_of(numbers, name);
    };
    const std::vector<Vec3> from = rows(origins, "origins"), along = rows(directions, "directions");
    const std::size_t count = from.size() == 1 ? along.size() : from.size();
    if (along.size() != count && along.size() != 1) {
        throw Error(ErrorCode::InvalidArgument, "There are " + std::to_string(count) + " origins, but " +
                                                    std::to_string(along.size()) + " directions");
    }
    std::vector<Ray> rays;
    rays.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        rays.push_back(
            {from[i % from.size()], along[i % along.size()], max_distance, ignore.value_or(Body{})});
    }
    return rays;
}

template <class Question, class Ask>
auto asking(Ask ask) {
    return [ask](Guarded<Queries>& self, const Question& question, const MaybeFilter& filter) {
        return self.edit([&](Queries& queries) {
            const QueryFilter seen = filter.value_or(QueryFilter{});
            return std::visit([&](const auto& held) { return ask(queries, held, seen); }, question);
        });
    };
}

void bind_question(nb::class_<Guarded<Queries>>& queries, const char* name, auto ask, const char* doc) {
    queries.def(name, asking<OneQuery>(ask), "query"_a, "filter"_a = nb::none(), doc)
        .def(name, asking<ManyQueries>(ask), "queries"_a, "filter"_a = nb::none(),
             "Answers many of one kind in one trip to the device.");
}

void bind_questions(nb::module_& module) {
    nb::class_<Guarded<Queries>> queries(
        module, "Queries", "Asks questions of a world as it is after all steps and edits so far, and waits.");
    queries
        .def(
            "__init__",
            [](Guarded<Queries>* self, const Guarded<World>& world) {
                new (self) Guarded(world.derive([](const World& it) { return Queries(it); }));
            },
            "world"_a, nb::keep_alive<1, 2>(), "It keeps the world's state alive.")
        .def(
            "cast_rays",
            [](Guarded<Queries>& self, const Numbers<float>& origins, const Numbers<float>& directions,
               float max_distance, std::optional<Body> ignore, const MaybeFilter& filter) {
                const std::vector<Ray> rays = rays_of(origins, directions, max_distance, ignore);
                return HitArrays{
                    self.edit([&](Queries& it) { return it.closest(rays, filter.value_or(QueryFilter{})); })};
            },
            "origins"_a, "directions"_a, nb::kw_only(), "max_distance"_a.sig("...") = infinity,
            "ignore"_a = nb::none(), "filter"_a = nb::none(),
            "The closest hits of rays, from (n, 3) arrays and as arrays. One origin or direction serves "
            "all.");
    bind_question(
        queries, "closest", [](Queries& it, const auto&... what) { return it.closest(what...); },
        "The hit with the least distance, if there is one.");
    bind_question(
        queries, "any", [](Queries& it, const auto&... what) { return it.any(what...); },
        "Whether there is a hit.");
    bind_question(
        queries, "all", [](Queries& it, const auto&... what) { return it.all(what...); },
        "Each collider's closest hit, by distance.");
}

void make_ray_batch(Guarded<RayBatch>* self, const Guarded<Queries>& queries, const std::vector<Ray>& rays) {
    new (self) Guarded(queries.derive([&](const Queries& it) { return RayBatch(it, rays); }));
}

void bind_ray_batch(nb::module_& module) {
    using Self = Guarded<RayBatch>;
    nb::class_<Self>(
        module, "RayBatch",
        "Rays that stay on the device with their closest hits, as for a lidar or a depth camera.")
        .def("__init__", make_ray_batch, "queries"_a, "rays"_a, nb::keep_alive<1, 2>(),
             "Takes `Ray`s, or arrays as `Queries.cast_rays` does.")
        .def(
            "__init__",
            [](Self* self, const Guarded<Queries>& queries, const Numbers<float>& origins,
               const Numbers<float>& directions, float max_distance, std::optional<Body> ignore) {
                make_ray_batch(self, queries, rays_of(origins, directions, max_distance, ignore));
            },
            "queries"_a, "origins"_a, "directions"_a, nb::kw_only(), "max_distance"_a.sig("...") = infinity,
            "ignore"_a = nb::none(), nb::keep_alive<1, 2>())
        .def("__len__", guarded(&RayBatch::size))
        .def(
            "cast",
            [](Self& self, const std::optional<Pose>& frame, const MaybeFilter& filter) {
                self.edit(
                    [&](RayBatch& it) { it.cast(frame.value_or(Pose{}), filter.value_or(QueryFilter{})); });
            },
            "frame"_a = nb::none(), "filter"_a = nb::none(),
            "Casts the rays, which are taken to be in `frame`. A GPU is not waited for.")
        .def("hits", overload<>(&RayBatch::hits), "The last cast's hits: all, or a range of them.")
        .def("hits", overload<std::size_t, std::size_t>(&RayBatch::hits), "first"_a, "count"_a)
        .def(
            "hit_arrays", [](const Self& self) { return HitArrays{overload<>(&RayBatch::hits)(self)}; },
            "The last cast's hits, as arrays.");
}

}  // namespace

void bind_queries(nb::module_& module) {
    bind_questions(module);
    bind_ray_batch(module);
}

}  // namespace cairn::python
