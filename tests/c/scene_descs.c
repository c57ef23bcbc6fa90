/// Descriptions of scenes, and glTF files.
#include "support.h"

static const cairn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
static const uint32_t triangle[] = {0, 1, 2};

static cairn_scene_mesh* make_triangle(void) {
    const cairn_texcoord texcoords[] = {{0, 0}, {1, 0}, {0.25f, 0.75f}};
    const cairn_morph_target target = {corners, 3};
    cairn_primitive primitive = cairn_primitive_default();
    SET_LIST(primitive.positions, corners, 3);
    SET_LIST(primitive.indices, triangle, 3);
    SET_LIST(primitive.texcoords, texcoords, 3);
    SET_LIST(primitive.morph_targets, &target, 1);
    cairn_scene_mesh_desc desc = cairn_scene_mesh_desc_default();
    desc.name = "sail";
    SET_LIST(desc.primitives, &primitive, 1);
    cairn_scene_mesh* mesh = NULL;
    OK(cairn_scene_mesh_create(&desc, &mesh));
    return mesh;
}

void test_scene_contents_read_back(void) {
    cairn_image* image = NULL;
    OK(cairn_image_create("picture", 7, &image));
    cairn_appearance look = cairn_appearance_default();
    look.texture.set = true;
    look.texture.value = (cairn_texture){image, CAIRN_WRAP_CLAMP, CAIRN_WRAP_MIRROR, true};

    cairn_axis_limit limit = cairn_axis_limit_default();
    limit.axes.y = true;
    limit.limit.high = 2;
    cairn_joint_rules rules[2] = {
        {CAIRN_JOINT_RULES_COMPOSED, {.composed = {{&limit, 1}, {NULL, 0}}}},
        {CAIRN_JOINT_RULES_JOINT_TYPE, {.joint_type = {CAIRN_JOINT_ROPE, {.rope = {3}}}}}};

    cairn_scene_mesh* mesh = make_triangle();
    const cairn_scene_mesh* meshes[] = {mesh};
    cairn_node_collider collider = cairn_node_collider_default();
    collider.geometry =
        (cairn_collider_geometry){CAIRN_COLLIDER_GEOMETRY_FROM_MESH, {.from_mesh = {0, CAIRN_FIT_BOX}}};
    cairn_node_desc node = cairn_node_desc_default();
    SET_LIST(node.colliders, &collider, 1);

    cairn_scene_contents given = cairn_scene_contents_default();
    SET_LIST(given.nodes, &node, 1);
    SET_LIST(given.meshes, meshes, 1);
    SET_LIST(given.appearances, &look, 1);
    SET_LIST(given.joint_rules, rules, 2);
    cairn_scene_desc* desc = NULL;
    OK(cairn_scene_desc_create(&given, &desc));
    cairn_scene_contents* back = NULL;
    OK(cairn_scene_desc_contents(desc, &back));
    meshes[0] = NULL;
    FAILS(INVALID_ARGUMENT, "meshes is null", cairn_scene_desc_set_contents(desc, &given));
    free_all((void*[]){image, mesh, desc, NULL});

    CHECK(back->source == NULL && back->settings->substeps == cairn_settings_default().substeps);
    CHECK(back->nodes.items->body == NULL && strcmp(back->nodes.items->name, "") == 0);
    CHECK(back->nodes.items->colliders.items->geometry.as.from_mesh.fit == CAIRN_FIT_BOX);
    CHECK(back->joint_rules.items[0].as.composed.limits.items->limit.high == 2);
    CHECK(back->joint_rules.items[1].as.joint_type.as.rope.length == 3);

    uint8_t* bytes = NULL;
    size_t size = 0;
    const cairn_texture texture = back->appearances.items->texture.value;
    OK(cairn_image_bytes(texture.bytes, &bytes, &size));
    CHECK(size == 7 && memcmp(bytes, "picture", 7) == 0 && texture.wrap_v == CAIRN_WRAP_MIRROR);
    cairn_scene_mesh_desc* sail = NULL;
    OK(cairn_scene_mesh_description(back->meshes.items[0], &sail));
    CHECK(strcmp(sail->name, "sail") == 0 && sail->primitives.items->texcoords.items[2].v == 0.75f);
    CHECK(sail->primitives.items->morph_targets.items->items[1].x == 1);
    free_all((void*[]){bytes, sail, back, NULL});
}

void test_scene_descs_are_edited(void) {
    cairn_scene_desc *desc = make_pendulum(), *copy = NULL;
    OK(cairn_scene_desc_copy(desc, &copy));
    uint32_t second = 0, *found = NULL, bob = 0;
    OK(cairn_scene_desc_clone(desc, RIG, NULL, moved_to(VEC(0, 3, 5)), &second));

    size_t count = 0;
    char* path = NULL;
    cairn_mat4 matrix;
    FAILS(INVALID_ARGUMENT, "bob", cairn_scene_desc_find(desc, "bob", &bob));
    OK(cairn_scene_desc_find_all(desc, "rig/bob", &found, &count));
    OK(cairn_scene_desc_path_of(desc, found[1], &path));
    OK(cairn_scene_desc_find(desc, path, &bob));
    OK(cairn_scene_desc_world_matrix(desc, bob, &matrix));
    CHECK(count == 2 && bob == second + BOB && matrix.m[13] == 2 && matrix.m[14] == 5);
    OK(cairn_scene_desc_find(copy, "bob", &bob));

    cairn_node_desc* node = NULL;
    OK(cairn_scene_desc_node(desc, BOB, &node));
    node->transform.scale.y = 2;
    OK(cairn_scene_desc_set_node(desc, BOB, node));
    FAILS(INVALID_ARGUMENT, "no node 9", cairn_scene_desc_set_node(desc, 9, node));

    cairn_resolved_scene* resolved = NULL;
    cairn_resolve_options exact = cairn_resolve_options_default();
    exact.exact = true;
    FAILS(INVALID_ARGUMENT, "bob", cairn_resolve(desc, &exact, &resolved));
    OK(cairn_resolve(desc, NULL, &resolved));
    CHECK(resolved->bodies.count == 2 && resolved->bodies.items->mass.value == 2 &&
          resolved->joints.count == 2);
    CHECK(resolved->collider_nodes.items[0].items[0] == BOB && resolved->notices.count == 1);
    char* text = NULL;
    OK(cairn_notice_text(resolved->notices.items, &text));
    CHECK(resolved->notices.items->kind == CAIRN_NOTICE_KIND_APPROXIMATED && strstr(text, "bob") != NULL);

    cairn_world* world = make_world(on_cpu());
    cairn_body bodies[2];
    cairn_joint joints[2];
    OK(cairn_world_add_bodies(world, resolved->bodies.items, 2, bodies));
    OK(cairn_world_add_indexed_joints(world, resolved->joints.items, 2, bodies, 2, joints));
    run(world, 120);
    NEAR(position_of(world, bodies[1]).y, 1, 0.005);  // At the end of its rope.
    free_all((void*[]){world, text, resolved, node, path, found, copy, desc, NULL});
}

void test_bodies_are_inferred(void) {
    cairn_primitive* surface = NULL;
    OK(cairn_tessellate(cube(1).shape, 8, 1, &surface));
    cairn_scene_mesh_desc mesh_desc = cairn_scene_mesh_desc_default();
    SET_LIST(mesh_desc.primitives, surface, 1);
    cairn_scene_mesh* mesh = NULL;
    OK(cairn_scene_mesh_create(&mesh_desc, &mesh));

    const cairn_scene_mesh* meshes[] = {mesh};
    cairn_node_desc crate = cairn_node_desc_default(), *after = NULL;
    crate.mesh.set = true;
    cairn_scene_contents contents = cairn_scene_contents_default();
    SET_LIST(contents.meshes, meshes, 1);
    SET_LIST(contents.nodes, &crate, 1);
    cairn_scene_desc* desc = NULL;
    OK(cairn_scene_desc_create(&contents, &desc));
    OK(cairn_scene_desc_infer_bodies(desc));
    OK(cairn_scene_desc_node(desc, 0, &after));
    CHECK(surface->indices.count == 36 && after->body != NULL && after->body->motion == CAIRN_MOTION_DYNAMIC);
    free_all((void*[]){after, desc, mesh, surface, NULL});
}

/// Where a node of a scene is after so many steps.
static cairn_vec3 end_of(const cairn_scene_desc* desc, uint32_t node, int steps) {
    cairn_scene* scene = open_scene(desc);
    run_scene(scene, steps);
    const cairn_vec3 end = translation_of(scene, node);
    cairn_free(scene);
    return end;
}

void test_gltf(const char* path) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body stone = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 9, 0), ball(0.5f));
    cairn_scene_desc *described = NULL, *loaded = NULL, *baked = NULL, *film = NULL;
    OK(cairn_describe(world, &described));
    run(world, 30);
    const float height = position_of(world, stone).y;

    cairn_notice* notices = NULL;
    size_t count = 1;
    OK(cairn_save_gltf(described, path, &notices, &count));
    cairn_gltf_options options = cairn_gltf_options_default();
    FAILS(INVALID_FILE, "absent.glb", cairn_load_gltf("absent.glb", NULL, &loaded));
    OK(cairn_load_gltf(path, &options, &loaded));
    CHECK(count == 0);
    NEAR(end_of(loaded, 1, 30).y, height, 1e-5);

    cairn_scene_desc* any = NULL;
    cairn_load_options choices = cairn_load_options_default();
    const char* packages[] = {"packages"};
    const cairn_variant_choice variant = {"color", "red"};
    choices.package_paths.items = packages;
    choices.package_paths.count = 1;
    OK(cairn_load_scene(path, &choices, &any));
    NEAR(end_of(any, 1, 30).y, height, 1e-5);
    cairn_free(any);
    choices.variants.items = &variant;
    choices.variants.count = 1;
    FAILS(INVALID_ARGUMENT, "only a USD file has variants", cairn_load_scene(path, &choices, &any));

    // The file stays with a description that goes through its contents.
    cairn_scene_contents* contents = NULL;
    cairn_gltf_info* info = NULL;
    OK(cairn_scene_desc_gltf_info(described, &info));
    CHECK(info == NULL);
    OK(cairn_scene_desc_contents(loaded, &contents));
    OK(cairn_scene_desc_set_contents(described, contents));
    OK(cairn_scene_desc_gltf_info(described, &info));
    CHECK(info != NULL && strstr(info->dialect, "KHR_physics_rigid_bodies") && info->extensions.count >= 2);

    cairn_scene* scene = open_scene(loaded);
    cairn_bake_options length = cairn_bake_options_default();
    length.steps = 30;
    cairn_glb* glb = NULL;
    OK(cairn_bake(scene, &length, &baked));
    OK(cairn_to_glb(baked, &glb));
    FAILS(INVALID_FILE, "", cairn_load_gltf_from_bytes(glb->bytes.items, 40, NULL, NULL, &film));
    OK(cairn_load_gltf_from_bytes(glb->bytes.items, glb->bytes.count, NULL, NULL, &film));
    NEAR(end_of(film, 1, 30).y, height, 1e-4);

    cairn_usda* usda = NULL;
    OK(cairn_to_usda(baked, &usda));
    CHECK(strstr(usda->text, "endTimeCode = 30") != NULL);
    FAILS(INVALID_ARGUMENT, ".usda", cairn_save_usda(baked, path, &notices, &count));
    free_all(
        (void*[]){usda, film, glb, baked, scene, info, contents, loaded, notices, described, world, NULL});
}
