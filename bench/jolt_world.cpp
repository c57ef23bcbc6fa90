#include "bench/jolt_world.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
// The rest of Jolt.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <map>
#include <stdexcept>
#include <tuple>

namespace cairn::bench {
namespace {

/// Static and moving bodies get a tree each, and so do those that collide with nothing.
enum Layer : JPH::uint8 { Still, Moving, Ghost, LayerCount };

struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return LayerCount; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return ShouldCollide(a, JPH::ObjectLayer{b.GetValue()});
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return (a == Moving || b == Moving) && a != Ghost && b != Ghost;
    }
};

/// Keeps jointed bodies from colliding. A body's subgroup is its index in the scene.
struct JointedPairs final : JPH::GroupFilter {
    std::vector<std::vector<std::uint32_t>> partners;

    bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return a.GetGroupFilter() != b.GetGroupFilter() ||
               std::ranges::count(partners[a.GetSubGroupID()], b.GetSubGroupID()) == 0;
    }
};

/// Jolt's global state, which must outlive all else of it.
struct Library {
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    ~Library() {
        JPH::UnregisterTypes();
        delete JPH::Factory::sInstance;
    }
};

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
JPH::Quat to_jolt(Quat q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
Vec3 from_jolt(JPH::Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

[[noreturn]] void refuse() { throw std::runtime_error("only the benchmark scenes can be run"); }

JPH::ShapeRefC create(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
    return result.Get();
}

/// Gives equal colliders one shape, as a user of Jolt would. Both engines' density is 1000 by default.
class Shapes {
public:
    const JPH::Shape* of(const BodyDesc& body) {
        if (body.colliders.size() != 1 || body.mass || body.colliders[0].density != 1000) refuse();
        const Shape& shape = body.colliders[0].shape;
        return std::visit(
            [&](const auto& kind) {
                JPH::ShapeRefC& made = shapes_[{shape.index(), key(kind)}];
                if (!made) made = make(kind);
                return made.GetPtr();
            },
            shape);
    }

private:
    using Key = std::tuple<const void*, float, float, float>;

    static Key key(const void* source, Vec3 size) { return {source, size.x, size.y, size.z}; }
    static Key key(const Sphere& sphere) { return key(nullptr, {sphere.radius}); }
    static Key key(const Box& box) { return key(nullptr, box.half_extents); }
    static Key key(const Plane& /*plane*/) { refuse(); }
    static Key key(const Convex& convex) { return key(convex.hull.vertices().data(), convex.scale); }
    static Key key(const Mesh& mesh) { return key(mesh.mesh.vertices().data(), mesh.scale); }
    static Key key(const Terrain& terrain) { return key(&terrain.field.description(), terrain.scale); }
    static Key key(const Voxels& /*voxels*/) { refuse(); }
    static Key key(const auto& round) {
        if (round.top_radius) refuse();
        return key(nullptr, {round.radius, round.height});
    }

    static JPH::ShapeRefC make(const Sphere& sphere) { return new JPH::SphereShape(sphere.radius); }
    static JPH::ShapeRefC make(const Box& box) { return new JPH::BoxShape(to_jolt(box.half_extents)); }
    static JPH::ShapeRefC make(const Capsule& c) { return new JPH::CapsuleShape(c.height / 2, c.radius); }
    static JPH::ShapeRefC make(const Cylinder& c) { return new JPH::CylinderShape(c.height / 2, c.radius); }
    static JPH::ShapeRefC make(const Plane& /*plane*/) { refuse(); }

    static JPH::ShapeRefC make(const Convex& convex) {
        JPH::Array<JPH::Vec3> points;
        for (const Vec3 vertex : convex.hull.vertices())
            points.push_back(to_jolt(vertex) * to_jolt(convex.scale));
        return create(JPH::ConvexHullShapeSettings(points));
    }

    /// Jolt's triangles have one side, which is the front.
    static JPH::ShapeRefC make(const Mesh& mesh) {
        const auto corner = [&](std::size_t i) {
            return to_jolt(mesh.mesh.vertices()[mesh.mesh.indices()[i]]) * to_jolt(mesh.scale);
        };
        JPH::TriangleList triangles;
        for (std::size_t i = 0; i < mesh.mesh.indices().size(); i += 3)
            triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
        return create(JPH::MeshShapeSettings(triangles));
    }

    static JPH::ShapeRefC make(const Voxels& /*voxels*/) { refuse(); }

    static JPH::ShapeRefC make(const Terrain& terrain) {
        const HeightFieldDesc& field = terrain.field.description();
        if (field.rows != field.columns || !field.cells.empty()) refuse();
        const JPH::Vec3 scale = to_jolt(terrain.scale);
        const JPH::Vec3 corner = -0.5f * static_cast<float>(field.rows - 1) * JPH::Vec3(1, 0, 1) * scale;
        return create(JPH::HeightFieldShapeSettings(field.heights.data(), corner, scale, field.rows));
    }

    std::map<std::pair<std::size_t, Key>, JPH::ShapeRefC> shapes_;
};

JPH::BodyCreationSettings to_jolt(const BodyDesc& body, const JPH::Shape* shape, bool sleep) {
    const bool moving = body.motion != Motion::Static;
    const Layer layer = body.colliders[0].filter.mask == 0 ? Ghost : moving ? Moving : Still;
    JPH::BodyCreationSettings settings(shape, to_jolt(body.position), to_jolt(body.rotation),
                                       moving ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer);
    settings.mFriction = body.colliders[0].material.friction;
    settings.mRestitution = body.colliders[0].material.restitution;
    settings.mLinearDamping = body.linear_damping;
    settings.mAngularDamping = body.angular_damping;
    settings.mAllowSleeping = sleep;
    return settings;
}

/// The cheapest of Jolt's constraints that does the joint's job. Its bodies' origins are their centres of
/// mass.
JPH::Constraint* make_constraint(const JointDesc& joint, JPH::Body& a, JPH::Body& b) {
    const JPH::Vec3 point_a = to_jolt(joint.frame_a.position), point_b = to_jolt(joint.frame_b.position);
    const JPH::Quat turn_a = to_jolt(joint.frame_a.rotation), turn_b = to_jolt(joint.frame_b.rotation);
    if (const auto* hinge = std::get_if<HingeJoint>(&joint.type)) {
        JPH::HingeConstraintSettings settings;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPoint1 = point_a;
        settings.mPoint2 = point_b;
        settings.mHingeAxis1 = turn_a.RotateAxisX();
        settings.mHingeAxis2 = turn_b.RotateAxisX();
        settings.mNormalAxis1 = turn_a.RotateAxisY();
        settings.mNormalAxis2 = turn_b.RotateAxisY();
        settings.mLimitsMin = hinge->limit.low;
        settings.mLimitsMax = hinge->limit.high;
        return settings.Create(a, b);
    }
    const auto* ball = std::get_if<BallJoint>(&joint.type);
    if (!ball) refuse();
    if (ball->cone == infinity) {
        JPH::PointConstraintSettings settings;
        settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
        settings.mPoint1 = point_a;
        settings.mPoint2 = point_b;
        return settings.Create(a, b);
    }
    JPH::SwingTwistConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPosition1 = point_a;
    settings.mPosition2 = point_b;
    settings.mTwistAxis1 = turn_a.RotateAxisX();
    settings.mTwistAxis2 = turn_b.RotateAxisX();
    settings.mPlaneAxis1 = turn_a.RotateAxisY();
    settings.mPlaneAxis2 = turn_b.RotateAxisY();
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = ball->cone;
    settings.mTwistMinAngle = ball->twist.low;
    settings.mTwistMaxAngle = ball->twist.high;
    return settings.Create(a, b);
}

void add_joints(JPH::PhysicsSystem& system, std::span<const IndexedJoint> joints,
                std::span<const JPH::BodyID> ids) {
    const JPH::Ref<JointedPairs> pairs = new JointedPairs;
    pairs->partners.resize(ids.size());
    const auto attach = [&](std::uint32_t index, std::uint32_t partner) -> JPH::Body& {
        JPH::Body& body = *system.GetBodyLockInterfaceNoLock().TryGetBody(ids[index]);
        body.SetCollisionGroup({pairs, 0, index});
        pairs->partners[index].push_back(partner);
        return body;
    };
    for (const auto& [a, b, desc] : joints) {
        if (!a || !b) refuse();
        system.AddConstraint(make_constraint(desc, attach(*a, *b), attach(*b, *a)));
    }
}

/// Ample buffers, within Jolt's own limits.
struct Room {
    JPH::uint pairs, contacts;
    std::size_t scratch_bytes;

    explicit Room(std::size_t bodies)
        : pairs(static_cast<JPH::uint>(
              std::min<std::size_t>(20 * bodies, JPH::PhysicsSystem::cMaxBodyPairsLimit))),
          contacts(static_cast<JPH::uint>(
              std::min<std::size_t>(10 * bodies, JPH::PhysicsSystem::cMaxContactConstraintsLimit))),
          scratch_bytes((std::size_t{64} << 20) + std::size_t{1024} * contacts + 512 * bodies) {}
};

}  // namespace

struct JoltWorld::Parts {
    Parts(Room room, std::uint32_t threads)
        : scratch(room.scratch_bytes),
          jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {}

    Library library;
    Layers layers;
    JPH::TempAllocatorImpl scratch;
    JPH::JobSystemThreadPool jobs;  ///< The caller's thread works too.
    JPH::PhysicsSystem system;
    std::vector<JPH::BodyID> bodies;
    const JPH::Body* cloth = nullptr;
};

JoltWorld::JoltWorld(const scenes::Scene& scene, std::uint32_t threads) {
    const auto count = static_cast<JPH::uint>(scene.bodies.size());
    if (count > JPH::PhysicsSystem::cMaxBodiesLimit) throw std::runtime_error("too many bodies for Jolt");
    if (!scene.vehicles.empty() || !scene.characters.empty() || !scene.breakables.empty() ||
        !scene.deformables.empty() || scene.continuum.medium || scene.continuum.wind)
        throw std::runtime_error(
            "this peer has no vehicles, characters, breakable bodies, deformables, particles or wind");
    const Room room(count + 1);
    parts_ = std::make_unique<Parts>(room, threads);
    JPH::PhysicsSystem& system = parts_->system;
    system.Init(count + 1, 0, room.pairs, room.contacts, parts_->layers, parts_->layers, parts_->layers);
    system.SetGravity(to_jolt(scene.settings.gravity));

    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
    Shapes shapes;
    for (const BodyDesc& body : scene.bodies) {
        parts_->bodies.push_back(
            bodies.CreateBody(to_jolt(body, shapes.of(body), scene.settings.sleep))->GetID());
    }
    add_joints(system, scene.joints, parts_->bodies);
    if (count == 0) return;
    std::vector<JPH::BodyID> batch = parts_->bodies;  // Jolt reorders it.
    const auto prepared = bodies.AddBodiesPrepare(batch.data(), static_cast<int>(count));
    bodies.AddBodiesFinalize(batch.data(), static_cast<int>(count), prepared, JPH::EActivation::Activate);
    system.OptimizeBroadPhase();
}

JoltWorld::~JoltWorld() = default;

void JoltWorld::step(float dt) {
    const JPH::EPhysicsUpdateError error = parts_->system.Update(dt, 1, &parts_->scratch, &parts_->jobs);
    if (error != JPH::EPhysicsUpdateError::None) {
        throw std::runtime_error("Jolt's buffers overflowed and it dropped contacts (EPhysicsUpdateError " +
                                 std::to_string(static_cast<unsigned>(error)) +
                                 "), so its time would not count");
    }
}

std::vector<BodyState> JoltWorld::states() const {
    const JPH::BodyInterface& bodies = parts_->system.GetBodyInterfaceNoLock();
    std::vector<BodyState> states;
    for (const JPH::BodyID id : parts_->bodies) {
        const JPH::Quat q = bodies.GetRotation(id);
        states.push_back(
            {.pose = {from_jolt(bodies.GetPosition(id)), {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}},
             .velocity = {from_jolt(bodies.GetLinearVelocity(id)), from_jolt(bodies.GetAngularVelocity(id))},
             .awake = bodies.IsActive(id)});
    }
    return states;
}

void JoltWorld::hang(const Sheet& sheet) {
    using Shared = JPH::SoftBodySharedSettings;
    const JPH::Ref<Shared> shared = new Shared;
    for (const Vec3 v : sheet.mesh.vertices())
        shared->mVertices.emplace_back(JPH::Float3(v.x, v.y, v.z), JPH::Float3(0, 0, 0),
                                       shared->mVertices.size() < sheet.pinned ? 0.0f : 1.0f);
    const std::span<const std::uint32_t> indices = sheet.mesh.indices();
    for (std::size_t i = 0; i < indices.size(); i += 3)
        shared->AddFace({indices[i], indices[i + 1], indices[i + 2]});
    const Shared::VertexAttributes stiff(0, 0, sheet.bending ? 1.0f : FLT_MAX);
    shared->CreateConstraints(&stiff, 1,
                              sheet.bending ? Shared::EBendType::Dihedral : Shared::EBendType::None);
    shared->Optimize();

    JPH::SoftBodyCreationSettings settings(shared, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), Moving);
    settings.mNumIterations = sheet.iterations;
    settings.mLinearDamping = sheet.damping;
    settings.mAllowSleeping = false;
    JPH::BodyInterface& bodies = parts_->system.GetBodyInterfaceNoLock();
    parts_->cloth = bodies.CreateSoftBody(settings);
    bodies.AddBody(parts_->cloth->GetID(), JPH::EActivation::Activate);
}

std::vector<Vec3> JoltWorld::cloth_positions() const {
    std::vector<Vec3> positions;
    for (const JPH::SoftBodyVertex& vertex :
         static_cast<const JPH::SoftBodyMotionProperties*>(parts_->cloth->GetMotionProperties())
             ->GetVertices())
        positions.push_back(from_jolt(vertex.mPosition));
    return positions;
}

std::string JoltWorld::engine() {
    return "Jolt " + std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR) + "." +
           std::to_string(JPH_VERSION_PATCH);
}

}  // namespace cairn::bench
