#include "world/arrays.hpp"

#include <algorithm>
#include <bit>

#include "continuum/records.hpp"

namespace cairn::core {
namespace {

class Declarer {
public:
    Declarer(const Capacities& capacities, const Binder& bind) : room_(capacities), bind_(bind) {
        counters_.words = state<Atomic>("counters", counter::count);
    }

    State declare_state(float margin) {
        return {counters_,
                bodies(),
                colliders(margin),
                pairs(),
                contacts(),
                joints(),
                {state<u32>("skeleton addresses", room_.articulations),
                 list("astray leaders", Role::State, for_links(room_.bodies), counter::astray_articulations)},
                vehicles(),
                {records_in_words<CharacterRecord>("characters", room_.controllers.characters),
                 room_.controllers.characters},
                records_in_words<Breakage>("breakables", if_using(feature::breakables, room_.bodies)),
                deformables(),
                continuum(),
                {state<EventRecord>("events", room_.events), counters_, room_.events, 0},
                state<StepSettings>("settings", 1),
                room_.bodies,
                room_.colliders,
                room_.joints,
                room_.articulations};
    }

    Tree declare_tree() {
        Tree tree = tree_layout(room_.colliders);
        tree.nodes = scratch<TreeNode>("tree nodes", tree.node_count);
        tree.changed = scratch<Atomic>("tree changes", tree.node_count);
        tree.landmarks = scratch<Atomic>("tree landmarks", tree.node_count);
        tree.collider_at = scratch<u32>("tree leaves", room_.colliders);
        tree.leaf_of = scratch<u32>("collider leaves", room_.colliders);
        tree.sort_keys = scratch<u32>("tree keys", room_.colliders);
        return tree;
    }

    Solver declare_solver(const State& world, u32 lanes) {
        const Span<StepParameters> parameters = scratch<StepParameters>("step parameters", pace::count);
        const Span<Atomic> bids = scratch<Atomic>("colour bids", room_.bodies);
        const u32 bundles = bundles_for(room_.contacts, lanes);
        const std::size_t rows = std::size_t{bundles} * lanes;
        const SweptBodies swept = swept_bodies();
        const MassSplitting splitting = {
            scratch<Atomic>("mass claims", room_.bodies),
            {scratch<Atomic>("split sums", room_.bodies, words_per_split_body)},
            list("split bodies", Role::Scratch, room_.bodies, counter::split_bodies)};
        return {
            .contact_coloring = {world.bodies, world.contact_constraints(), bids,
                                 uncolored(room_.contacts, counter::uncolored_contacts)},
            .joint_coloring = {world.bodies, world.joints.all, bids,
                               uncolored(room_.joints, counter::uncolored_joints)},
            .integration = {parameters, world.bodies,
                            array<Mobility<float>>("body mobility", Role::Cache, room_.bodies),
                            scratch<Forcing>("body forcing", room_.bodies), swept},
            .sweeper =
                {
                    .parameters = parameters,
                    .motions = world.bodies.motions,
                    .rows = {scratch<ContactRow<float>>("contact rows", rows),
                             scratch<PointRow<float>>("point rows", rows, max_manifold_points),
                             scratch<FrictionRow<float>>("friction rows", rows),
                             scratch<BounceRow<float>>("bounce rows", if_using(feature::restitution, rows)),
                             bundles},
                    .belts = {scratch<u32>("belt slips", if_using(feature::belts, rows), 3),
                              u32(if_using(feature::belts, 1))},
                    .has_restitution = u32(if_using(feature::restitution, 1)),
                    .at_pace = pace::usual,
                    .order = solve_order(room_.contacts, lanes, counter::contact_buckets),
                    .joint_order = solve_order(room_.joints, lanes, counter::joint_buckets),
                    .joint_rows =
                        scratch<JointRow<float>>("joint rows", bundles_for(room_.joints, lanes), lanes),
                    .splitting = splitting,
                },
            .braced = {list("braced bodies", Role::Scratch, u32(if_using(feature::bracing, room_.bodies)),
                            counter::braced_bodies),
                       scratch<u32>("braced gains", if_using(feature::bracing, room_.bodies), 6)},
            .links = {parameters,
                      workspace(world),
                      link_contacts(),
                      {scratch<LinkedJoint>("linked joint rows", for_links(room_.joints)),
                       list("shared joints", Role::Scratch, for_links(room_.joints), counter::shared_joints)},
                      list("awake articulations", Role::Scratch, room_.articulations,
                           counter::awake_articulations),
                      splitting,
                      swept},
        };
    }

    /// The lost pairs and the doubtful contacts are done with by the time that anything wakes.
    Waking declare_waking(const State& world, u32 lanes) {
        const bool on_gpu = lanes == 1;
        return {{scratch<u32>("stashed bodies", room_.bodies), world.pairs.lost.items,
                 world.contacts.doubtful.items, scratch<u32>("stashed joints", room_.joints)},
                {on_gpu ? 12u : 4u}};
    }

    /// The solver's sums are zero whenever these are in use.
    Underfoot declare_underfoot(const Solver& solver) {
        const u32 n = room_.controllers.vehicles + room_.controllers.characters != 0 ? room_.bodies : 0;
        return {{scratch<Atomic>("claims underfoot", n), solver.sweeper.splitting.sums,
                 list("bodies underfoot", Role::Scratch, n, counter::bodies_underfoot)}};
    }

    BlowScratch declare_blows() {
        const auto n = u32(if_using(feature::breakables, room_.bodies));
        return {scratch<Atomic>("blows", n),
                list("struck breakables", Role::Scratch, n, counter::struck_breakables),
                scratch<Atomic>("first repayments", n),
                scratch<u32>("next repayments", if_using(feature::breakables, room_.contacts + 1), 2),
                list("repaid bodies", Role::Scratch, n, counter::repaid_bodies),
                scratch<FreeMotion>("free motions", n)};
    }

    DeformableScratch declare_deformables() {
        const DeformableRoom& n = room_.deformables;
        const Counters tallies = {
            scratch<Atomic>("tallies of deformables", n.blocks != 0 ? tally::count : 0)};
        const auto own_list = [&](const char* name, std::size_t room, u32 length) {
            return List{scratch<u32>(name, room), tallies, length};
        };
        const u32 bodies = n.blocks != 0 ? room_.bodies : 0;
        const u32 particles = n.blocks * block_particles;
        const u32 faces = n.blocks * block_faces;
        const auto mutual_faces = u32(if_using(feature::mutual_touches, faces));
        const u32 per_face = max_pokes + (mutual_faces != 0 ? max_mutual_touches : 0);
        Tree tree = tree_layout(mutual_faces);
        tree.nodes = scratch<TreeNode>("nodes of faces", tree.node_count);
        return {tallies,
                scratch<Atomic>("surveys of deformables", n.deformables, survey_word::count),
                own_list("restless deformables", n.deformables, tally::restless),
                own_list("patches", n.blocks, tally::patches),
                own_list("awake blocks", n.blocks, tally::blocks),
                scratch<u32>("outlooks", n.blocks),
                own_list("bodies near particles", bodies, tally::bodies),
                scratch<Proxy>("proxies", bodies),
                scratch<Atomic>("sums of proxies", bodies, body_word::count),
                scratch<ContactPlane>("contact planes", particles, max_planes),
                scratch<u32>("plane counts", particles),
                scratch<ParticleTouch>("touches", faces, per_face),
                per_face,
                own_list("listed touches", capped_product(faces, per_face), tally::touches),
                scratch<Atomic>("sums of particles", particles, particle_word::count),
                scratch<u32>("breezes", room_.continuum.cells != 0 ? particles : 0, 3),
                tree,
                scratch<u32>("owned parts", mutual_faces)};
    }

    ContinuumScratch declare_continuum() {
        const ContinuumRoom& n = room_.continuum;
        const GridScratch grid = grid_scratch();
        const u32 bodies = n.motes != 0 ? room_.bodies : 0;
        return {grid,
                {scratch<u32>("bodies near motes", bodies), grid.tallies, tally::bodies},
                scratch<Proxy>("proxies for motes", bodies),
                scratch<Atomic>("sums of those proxies", bodies, body_word::count),
                scratch<Atomic>("shoves of nodes", bodies, words_per_shove),
                scratch<u32>("yields", bodies, 6),
                {scratch<u32>("covers of cells", lattice_stride(n.cells)),
                 scratch<u32>("pushes of cells", n.cells, 3), scratch<u32>("velocities of cells", n.cells, 3),
                 scratch<Atomic>("gusts", n.cells != 0 ? room_.bodies : 0, words_per_gust)},
                scratch<u32>("gains of fibres", fibrous_blocks() * block_particles, words_per_fiber_gain)};
    }

    Staging declare_staging(u32 worlds) {
        const auto of_all = [&](u32 each) {
            return u32(std::min<std::size_t>(capped_product(each, worlds), 65536));
        };
        const u32 chunk = std::max(of_all(room_.colliders), 64u);
        const u32 joint_chunk = std::min({of_all(room_.joints), chunk, 8192u});
        const u32 contact_chunk = std::clamp(room_.colliders, 64u, 8192u);
        const ControllerRoom& controllers = room_.controllers;
        const u32 word_chunk =
            of_all(room_.links.cells +
                   4 * (controllers.wheels + controllers.characters + room_.deformables.deformables +
                        room_.continuum.groups) +
                   u32(if_using(feature::continuum, 64)) + u32(if_using(feature::breakables, room_.bodies)));
        const u32 deformable_chunk = of_all(8 * room_.deformables.blocks);
        return {
            .bodies = staging<NewBody>("new bodies", chunk),
            .colliders = staging<ColliderEdit>("collider edits", chunk),
            .commands = staging<Command>("commands", chunk),
            .report_ids = staging<u32>("report ids", chunk),
            .reports = staging<BodyReport>("body reports", chunk),
            .chunk = chunk,
            .joints = staging<JointEdit>("joint edits", joint_chunk),
            .joint_reports = staging<JointReport>("joint reports", joint_chunk),
            .joint_chunk = joint_chunk,
            .words = staging<WordEdit>("word edits", word_chunk),
            .word_chunk = word_chunk,
            .deformable_commands = staging<DeformableCommand>("commands to deformables", deformable_chunk),
            .deformable_chunk = deformable_chunk,
            .mote_edits = staging<MoteEdit>("edits of motes", of_all(room_.continuum.motes)),
            .mote_chunk = of_all(room_.continuum.motes),
            .contact_reports = staging<ContactReport>("contact reports", contact_chunk),
            .pair_reports = staging<EventRecord>("pair reports", if_using(feature::events, contact_chunk)),
            .contact_chunk = contact_chunk,
            .settings = staging<StepSettings>("new settings", of_all(1)),
            .step_length = staging<StepLength>("step length", 1),
            .settings_chunk = of_all(1),
            .portions = staging<u32>("portions", 2 * std::size_t{worlds}),
            .worlds = staging<u32>("chosen worlds", 1 + std::size_t{worlds}),
            .moves = staging<u32>("world moves", 1 + 2 * std::size_t{worlds}),
        };
    }

    Span<u32> declare_number() { return scratch<u32>("world number", 1); }

    PoseHistory declare_history() {
        const u32 bodies = room_.history ? room_.bodies : 0;
        return {array<LastStep>("pose history", Role::Cache, bodies), bodies};
    }

private:
    [[nodiscard]] std::size_t if_using(u32 feature, std::size_t count) const {
        return has(room_.features, feature) ? count : 0;
    }

    [[nodiscard]] u32 for_links(u32 count) const { return room_.articulations != 0 ? count : 0; }

    Workspace workspace(const State& world) {
        const LinkRoom& n = room_.links;
        return {.skeletons = world.joints.skeletons,
                .links = scratch<LinkWork>("link work", n.slots),
                .dofs = scratch<DofWork>("dof work", n.axes),
                .axes = scratch<AxisWork>("axis work", n.axes),
                .changes = scratch<u32>("dof changes", n.axes),
                .reaches = scratch<u32>("reaches", n.reaches),
                .tallies = scratch<Atomic>("articulation tallies", room_.articulations, tally_word::count),
                .is_touched = scratch<Atomic>("touches of links", n.slots),
                .touched = scratch<u32>("touched links", n.slots)};
    }

    Vehicles vehicles() {
        const ControllerRoom& n = room_.controllers;
        return {records_in_words<VehicleRecord>("vehicles", n.vehicles),
                records_in_words<WheelRecord>("wheels", n.wheels),
                state<u32>("vehicles' numbers", n.cells, edit_cell), n.vehicles, n.wheels};
    }

    Deformables deformables() {
        const DeformableRoom& n = room_.deformables;
        return {records_in_words<DeformableRecord>("deformables", n.deformables),
                state<ParticleHalf<float>>("particles", n.blocks, 2 * std::size_t{block_particles}),
                state<Hold>("holds", n.blocks, block_particles),
                state<Atomic>("held particles", n.blocks),
                state<u32>("torn faces", n.blocks, block_faces),
                state<u32>("owners of blocks", n.blocks),
                state<u32>("owners of skins", n.skin_blocks),
                records_in_words<Strand>("fibres", fibrous_blocks() * block_particles),
                scratch<u32>("soundness of faces", fibrous_blocks(), block_faces),
                n.deformables,
                n.blocks,
                n.skin_blocks};
    }

    [[nodiscard]] std::size_t fibrous_blocks() const {
        return if_using(feature::fibers, room_.deformables.blocks);
    }

    Continuum continuum() {
        const ContinuumRoom& n = room_.continuum;
        return {records_in_words<Rules>("rules of the continuum", if_using(feature::continuum, 1)).words,
                records_in_words<GroupRecord>("groups of motes", n.groups),
                state<Mote>("motes", n.motes),
                state<Warmth>("warmth of motes", n.motes),
                state<u32>("populations", lattice_stride(n.cells), 2 * std::size_t{lattice_directions}),
                records_in_words<WindLoad>("loads of the wind", n.cells != 0 ? room_.bodies : 0),
                n.groups,
                n.motes,
                n.cells};
    }

    GridScratch grid_scratch() {
        const u32 motes = room_.continuum.motes;
        const Counters tallies = {
            scratch<Atomic>("tallies of motes", motes != 0 ? tally::continuum_count : 0)};
        const u32 places = motes != 0 ? std::bit_ceil(motes + motes / 2 + 1) : 0;
        const std::size_t nodes = std::size_t{tiles_for(motes)} * tile_nodes;
        return {tallies,
                scratch<Atomic>("table of bins", places, bin_word::count),
                places - 1,
                {scratch<u32>("bins", motes), tallies, tally::bins},
                scratch<u32>("berths", motes, 2),
                scratch<u32>("order of motes", motes),
                scratch<u32>("tiles", tiles_for(motes), tile_word::count),
                scratch<u32>("sums of nodes", nodes, node_word::count),
                scratch<NodeTrial>("trials of nodes", nodes),
                scratch<Vec4>("flows of nodes", nodes),
                {scratch<u32>("touched nodes", nodes), tallies, tally::touched_nodes},
                {scratch<u32>("stray motes", motes), tallies, tally::strays}};
    }

    LinkContacts link_contacts() {
        const u32 n = for_links(room_.contacts);
        return {scratch<LinkContact>("link contact rows", n), scratch<u32>("internal contacts", n),
                scratch<u32>("sorted internal contacts", n),
                list("shared contacts", Role::Scratch, n, counter::shared_contacts)};
    }

    SweptBodies swept_bodies() {
        const u32 n = room_.bodies;
        return {{scratch<u32>("swept bodies", n, 2), counters_, counter::swept_bodies, n},
                scratch<u32>("detours", if_using(feature::continuous, n), 6),
                scratch<Atomic>("setbacks", for_links(n))};
    }

    [[nodiscard]] u32 end_color() const {
        return has(room_.features, feature::bracing) ? end_braced_color : first_braced_color;
    }

    /// Each colour may end in a bundle that is nearly all padding.
    [[nodiscard]] u32 bundles_for(u32 constraints, u32 lanes) const {
        return std::min(constraints, divide_up(constraints, lanes) + end_color());
    }

    Queues uncolored(u32 room, u32 first_length) {
        return {scratch<u32>("uncoloured constraints", room, 2), counters_, first_length, room};
    }

    SolveOrder solve_order(u32 room, u32 lanes, u32 first_bucket) {
        const std::size_t places = std::size_t{bundles_for(room, lanes)} * lanes;
        return {scratch<u32>("solve order", places),
                scratch<u32>("colour starts", end_braced_color + 1),
                scratch<u32>("bucket starts", bucket_count),
                scratch<u32>("bucket ranks", room),
                scratch<u32>("mass shares", places, 2),
                counters_,
                first_bucket,
                lanes,
                end_color()};
    }

    Joints joints() {
        const u32 n = room_.joints;
        return {
            .all = {active_set("active joints", n, counter::active_joints), state<u32>("joint status", n),
                    state<ConstraintEnds>("joint ends", n)},
            .records = state<JointRecord<float>>("joints", n),
            .axes = state<AxisSetting<float>>("joint axes", n, joint_axes),
            .memory = state<JointMemory<float>>("joint forces", n),
            .first_end = state<Atomic>("first joints", room_.bodies),
            .next_end = state<u32>("next joints", n, 2),
            .far_body = state<u32>("jointed bodies", n, 2),
            .skeletons = {state<u32>("skeletons", room_.links.cells, skeleton_cell)},
        };
    }

    Bodies bodies() {
        const u32 n = room_.bodies;
        return {
            .counters = counters_,
            .active = active_set("active bodies", n, counter::active_bodies),
            .flag_words = state<Atomic>("body flags", n),
            .poses = state<BodyPose>("body poses", n),
            .properties = state<BodyProperties>("body properties", n),
            .motions = state<Spatial<float>>("body motions", n, 2),
            .loads = state<Spatial<float>>("body loads", n),
            .start_rotations = scratch<u32>("start rotations", n, 4),
            .first_collider = state<u32>("first colliders", n),
            .generations = state<u32>("body generations", n),
            .colors = state<Atomic>("body colours", n),
            .rest_time = state<Atomic>("rest times", n),
            .burdens = state<u32>("burdens", n),
            .island = state<Atomic>("islands", n),
            .first_member = state<Atomic>("first members", n),
            .next_member = state<u32>("next members", n),
            .wake_requests = list("wake requests", Role::State, n, counter::wake_requests),
            .stirred = list("stirred bodies", Role::Scratch, n, counter::stirred_bodies),
            .links = {state<u32>("link memory", for_links(n), link_word::count)},
        };
    }

    Colliders colliders(float margin) {
        const u32 n = room_.colliders;
        return {
            .records = state<Collider>("colliders", n),
            .boxes = state<FatBoxes>("fat boxes", n),
            .status = state<u32>("collider status", n),
            .traits = state<ColliderTraits>("collider traits", n),
            .body = state<u32>("collider bodies", n),
            .next = state<u32>("next colliders", n),
            .geometry = array<GeometryCell>("geometry", Role::State, room_.geometry_cells, /*shared=*/true),
            .moved = list("moved colliders", Role::State, n, counter::moved_colliders),
            .margin = margin,
        };
    }

    Pairs pairs() {
        const u32 n = room_.pairs;
        // The approaching pairs are dealt with before the worn ones are queued.
        const bool all_queues = (room_.features & (feature::meshes | feature::triggers)) != 0;
        const Span<u32> queues =
            scratch<u32>("pair queues", n, all_queues ? trigger_queue + 1 : u32(PairKind::Mesh));
        return {
            .pool = {counters_, list("free pairs", Role::State, n, counter::free_pairs),
                     list("new pairs", Role::Scratch, n, counter::new_pairs),
                     active_set("active pairs", n, counter::active_pairs), counter::pair_slots, n},
            .records = state<Pair>("pairs", n),
            .lost = list("lost pairs", Role::Scratch, n, counter::lost_pairs),
            .approaching = {queues, counters_, counter::approaching_pairs, n},
            .worn = {queues, counters_, counter::worn_pairs, n},
            .touching = state<u32>("touching pairs", if_using(feature::events, n)),
            .fresh_chains = scratch<u32>("fresh chains", if_using(feature::meshes, n)),
            .of_sdfs = list("pairs of distance fields", Role::Scratch,
                            u32(if_using(feature::distance_fields, n)), counter::sdf_pairs),
            .dormant = dormant_pairs(),
        };
    }

    DormantPairs dormant_pairs() {
        const u32 in_use = (room_.features & (feature::sleep | feature::triggers)) != 0 ? 1 : 0;
        const u32 pairs = in_use * (room_.pairs + 1);
        return {state<Atomic>("first dormant pairs", room_.colliders, in_use),
                state<Atomic>("previous dormant pairs", pairs, 2), state<u32>("next dormant pairs", pairs, 2),
                in_use};
    }

    Contacts contacts() {
        const u32 n = room_.contacts;
        return {
            .pool = {counters_, list("free contacts", Role::State, n, counter::free_contacts),
                     list("new contacts", Role::Scratch, n, counter::new_contacts),
                     active_set("active contacts", n, counter::active_contacts), counter::contact_slots, n},
            .records = state<ContactRecord<float>>("contacts", n),
            .points = state<PointRecord<float>>("contact points", n, max_manifold_points),
            .status = state<u32>("contact status", n),
            .ends = state<ConstraintEnds>("contact ends", n),
            .doubtful = list("doubtful contacts", Role::Scratch, n, counter::doubtful_contacts),
        };
    }

    template <class T>
    Span<T> array(const char* name, Role role, std::size_t count, bool shared = false) {
        const std::size_t bytes = capped_product(std::max<std::size_t>(count, 1), sizeof(T));
        return {static_cast<T*>(bind_({name, bytes, elements_of<T>, role, shared}))};
    }
    template <class T>
    Span<T> state(const char* name, std::size_t count, std::size_t each = 1) {
        return array<T>(name, Role::State, capped_product(count, each));
    }
    template <class T>
    Span<T> scratch(const char* name, std::size_t count, std::size_t each = 1) {
        return array<T>(name, Role::Scratch, capped_product(count, each));
    }
    template <class T>
    Span<T> staging(const char* name, std::size_t count) {
        return array<T>(name, Role::Scratch, count, /*shared=*/true);
    }
    template <class T>
    WordRecords<T> records_in_words(const char* name, std::size_t count) {
        return {state<u32>(name, count, sizeof(T) / sizeof(u32))};
    }
    List list(const char* name, Role role, u32 room, u32 length) {
        return {array<u32>(name, role, room), counters_, length};
    }
    ActiveSet active_set(const char* name, u32 room, u32 length) {
        return {list(name, Role::State, room, length), state<Atomic>(name, room)};
    }

    const Capacities& room_;
    const Binder& bind_;
    Counters counters_{};
};

}  // namespace

Arrays declare_arrays(const Capacities& capacities, const Layout& layout, const Binder& bind) {
    Declarer declarer(capacities, bind);
    const State state = declarer.declare_state(layout.margin);
    const Tree tree = declarer.declare_tree();
    const Solver solver = declarer.declare_solver(state, layout.lanes);
    return {state,
            tree,
            solver,
            declarer.declare_waking(state, layout.lanes),
            declarer.declare_underfoot(solver),
            declarer.declare_blows(),
            declarer.declare_deformables(),
            declarer.declare_continuum(),
            declarer.declare_staging(layout.worlds),
            declarer.declare_number(),
            declarer.declare_history()};
}

}  // namespace cairn::core
