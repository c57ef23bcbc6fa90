/// Plays a glTF file for five seconds, and writes its motion as an animation: bake IN.gltf OUT.glb
#include <cairn.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cairn_status status) {
    if (status == CAIRN_OK) return;
    fprintf(stderr, "%s\n", cairn_last_error());
    exit(1);
}

static void warn(const cairn_notice* notices, size_t count) {
    for (size_t i = 0; i < count; ++i) fprintf(stderr, "%s: %s\n", notices[i].subject, notices[i].message);
}

static void print_graph_log(cairn_scene* scene) {
    cairn_graph_output* output;
    check(cairn_graph_take_output(scene, &output));
    for (size_t i = 0; i < output->log.count; ++i)
        printf("%.2f s: %s\n", output->log.items[i].time, output->log.items[i].text);
    warn(output->notices.items, output->notices.count);
    cairn_free(output);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fputs("usage: bake IN.gltf OUT.glb\n", stderr);
        return 2;
    }
    cairn_scene_desc *desc, *baked;
    cairn_scene* scene;
    cairn_notice* notices;
    size_t count;
    check(cairn_load_gltf(argv[1], NULL, &desc));
    check(cairn_scene_create(desc, NULL, &scene));
    check(cairn_scene_notices(scene, &notices, &count));
    warn(notices, count);
    cairn_free(notices);

    bool has_graph;
    check(cairn_bake(scene, NULL, &baked));
    check(cairn_scene_has_graph(scene, &has_graph));
    if (has_graph) print_graph_log(scene);

    check(cairn_save_gltf(baked, argv[2], &notices, &count));
    warn(notices, count);
    printf("wrote %s\n", argv[2]);
    cairn_free(notices);
    cairn_free(baked);
    cairn_free(scene);
    cairn_free(desc);
    return 0;
}
