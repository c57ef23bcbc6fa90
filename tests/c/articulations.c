/// Articulations, against a pendulum's mechanics.
#include "support.h"

/// A cube of 1,000 kg, with its centre 2 m from a hinge.
static cairn_body add_pendulum(cairn_world* world, cairn_joint* joint) {
    cairn_joint_desc hinge = cairn_joint_desc_default();
    hinge.type = (cairn_joint_type){CAIRN_JOINT_HINGE, {.hinge = cairn_hinge_joint_default()}};
    hinge.b = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 3, 0), cube(1));
    hinge.frame_a = AT(0, 5, 0);
    hinge.frame_b = AT(0, 2, 0);
    OK(cairn_world_add_joint(world, &hinge, joint));
    return hinge.b;
}

void test_articulation_in_joint_space(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_joint hinge;
    cairn_articulation_desc desc = cairn_articulation_desc_default();
    cairn_articulation pendulum;
    desc.root = add_pendulum(world, &hinge);
    cairn_passive passive = cairn_passive_default();
    passive.armature = 500;
    OK(cairn_joint_set_passive(world, hinge, &passive));
    OK(cairn_world_add_articulation(world, &desc, &pendulum));

    const float level = 1.5707963f, still = 0, holding = 2 * 9810;
    FAILS(INVALID_ARGUMENT, "got 0", cairn_articulation_set_dof_positions(world, pendulum, &level, 0));
    OK(cairn_articulation_set_dof_positions(world, pendulum, &level, 1));
    OK(cairn_articulation_set_dof_velocities(world, pendulum, &still, 1));
    OK(cairn_articulation_set_dof_targets(world, pendulum, CAIRN_CONTROL_EFFORT, &holding, 1));
    run(world, 20);

    cairn_coordinate_state* states = NULL;
    cairn_articulation_layout* layout = NULL;
    float *mass = NULL, *jacobian = NULL;
    size_t dofs = 0, entries = 0, rows = 0;
    OK(cairn_articulation_get_state(world, pendulum, &states, &dofs));
    OK(cairn_articulation_get_layout(world, pendulum, &layout));
    OK(cairn_articulation_get_mass_matrix(world, pendulum, &mass, &entries));
    OK(cairn_body_get_jacobian(world, desc.root, &jacobian, &rows));
    CHECK(dofs == 1 && entries == 1 && rows == 6);
    CHECK(!layout->floating && SAME(layout->dofs.items[0].joint, hinge));
    NEAR(states[0].position, level, 1e-4);
    NEAR(mass[0], 1000 * (4 + 1.0 / 6) + 500, 0.1);
    NEAR(jacobian[1], 2, 1e-4);
    free_all((void*[]){states, layout, mass, jacobian, world, NULL});
}

void test_articulations_come_and_go(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_joint hinge;
    const cairn_body bob = add_pendulum(world, &hinge);
    const uint32_t first = 0;
    cairn_indexed_articulation indexed = cairn_indexed_articulation_default();
    SET_LIST(indexed.roots, &first, 1);
    indexed.self_collision = false;

    cairn_articulation *added = NULL, *listed = NULL, of_bob;
    cairn_articulation_desc* desc = NULL;
    size_t count = 0;
    bool contains = true;
    OK(cairn_world_add_indexed_articulations(world, &indexed, 1, &bob, 1, &added, &count));
    OK(cairn_world_articulations(world, &listed, &count));
    OK(cairn_body_get_articulation(world, bob, &of_bob));
    OK(cairn_articulation_get_description(world, of_bob, &desc));
    CHECK(count == 1 && SAME(added[0], of_bob) && SAME(listed[0], of_bob) && !desc->self_collision);
    OK(cairn_world_remove_articulation(world, of_bob));
    OK(cairn_world_contains_articulation(world, of_bob, &contains));
    CHECK(!contains);

    cairn_scene_desc* scene = make_pendulum();
    cairn_node_desc* rig = NULL;
    OK(cairn_scene_desc_articulate(scene));
    OK(cairn_scene_desc_node(scene, RIG, &rig));
    CHECK(rig->articulation != NULL);
    free_all((void*[]){added, listed, desc, rig, scene, world, NULL});
}
