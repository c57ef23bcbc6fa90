#include "io/robots/urdf.hpp"
#include "scene/checks.hpp"

namespace cairn::robots {
namespace {

Shape shape_of(const urdf::Geometry& geometry) {
    const auto round = [](const auto& g) {
        return std::pair(static_cast<float>(g.radius), static_cast<float>(g.length));
    };
    if (const auto* sphere = dynamic_cast<const urdf::Sphere*>(&geometry))
        return Sphere{static_cast<float>(sphere->radius)};
    if (const auto* box = dynamic_cast<const urdf::Box*>(&geometry))
        return Box{narrow(0.5 * vector_of(box->dim))};
    if (const auto* cylinder = dynamic_cast<const urdf::Cylinder*>(&geometry))
        return Cylinder{round(*cylinder).first, round(*cylinder).second};
    const auto [radius, height] = round(dynamic_cast<const urdf::Capsule&>(geometry));
    return Capsule{radius, height};
}

class UrdfPartReader {
public:
    UrdfPartReader(Assets& assets, Robot& robot) : assets_(assets), robot_(robot) {}

    /// A link with nothing to show shows its colliders.
    void run(const urdf::Link& link) {
        std::optional<Appearance> unshown = appearance(link.visual ? link.visual->material.get() : nullptr);
        for (const urdf::VisualSharedPtr& visual : link.visual_array) {
            if (Part* part = add(*visual, "a visual is left out: ")) {
                part->appearance = appearance(visual->material.get());
                unshown.reset();
            }
        }
        for (const urdf::CollisionSharedPtr& collision : link.collision_array) {
            if (Part* part = add(*collision, "a collider is left out: ")) {
                part->appearance = unshown;
                part->collides = true;
            }
        }
    }

private:
    /// What has no usable geometry is left out, since the link's mass and joints still make a robot.
    template <class Element>
    Part* add(const Element& element, const char* consequence) {
        Part part{.name = element.name, .link = robot_.links.size() - 1, .frame = frame_of(element.origin)};
        try {
            give_geometry(*element.geometry, part);
        } catch (const Error& error) {
            note(consequence + std::string(error.what()));
            return nullptr;
        }
        return &robot_.parts.emplace_back(std::move(part));
    }

    void give_geometry(const urdf::Geometry& geometry, Part& part) {
        if (const auto* mesh = dynamic_cast<const urdf::Mesh*>(&geometry)) {
            std::vector<std::string> problems;
            part.geometry = assets_.surface(mesh->filename, problems);
            part.scale = narrow(vector_of(mesh->scale));
            for (const std::string& problem : problems) note("a texture is left out: " + problem);
            return;
        }
        const Shape shape = shape_of(geometry);
        core::scene::check_shape(shape);
        part.geometry = shape;
        if (geometry.type == urdf::Geometry::CYLINDER || geometry.type == urdf::Geometry::CAPSULE)
            part.frame = part.frame * y_to_z;
    }

    Appearance appearance(const urdf::Material* material) {
        constexpr Color plain{0.7f, 0.7f, 0.7f, 1};
        if (!material) return appearance_of("", plain);
        // urdfdom gives opaque black for a material with no colour, which under a texture cannot be meant.
        const urdf::Color& c = material->color;
        Appearance look = appearance_of(material->name, {c.r, c.g, c.b, c.a});
        if (material->texture_filename.empty()) return look;
        if (look.color == Color{0, 0, 0, 1}) look.color = {};
        try {
            look.texture = assets_.texture(material->texture_filename);
        } catch (const Error& error) {
            note("a texture is left out: " + std::string(error.what()));
        }
        return look;
    }

    void note(const std::string& message) {
        robot_.notices.add(NoticeKind::Unsupported, robot_.links.back().label, message);
    }

    Assets& assets_;
    Robot& robot_;
};

}  // namespace

void read_urdf_parts(const urdf::Link& link, Assets& assets, Robot& robot) {
    UrdfPartReader(assets, robot).run(link);
}

}  // namespace cairn::robots
