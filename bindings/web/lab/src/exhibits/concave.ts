import { runBuiltIn } from "../built-in.js";
import { geometryOf } from "../drawings.js";
import { circle, type Exhibit } from "../exhibit.js";
import { backdrop, colorAt, slate } from "../props.js";

export const concave: Exhibit = {
    id: "concave",
    title: "Concave",
    summary: "A nut runs down its bolt. Chains and cups are distance fields on the left, hulls on the right.",
    icon: `${circle(17, 16, 11)}${circle(31, 16, 11)}`,
    keys: { Space: "Space: dig the hill of voxels" },
    async start(setting) {
        const { cairn, root, keys, say } = setting;
        const scene = await cairn.builtInScene("concave");
        const hill = scene.bodies.findIndex(({ colliders }) => colliders[0].shape.kind === "voxels");
        const colorOf = (body: number): number => {
            if (body === hill) return 0x9db58a;
            return scene.bodies[body].motion === "static" ? slate : colorAt(body);
        };
        const run = await runBuiltIn(setting, scene, { eye: [0, 4.5, 10], target: [0, 1.3, 0] }, colorOf);
        root.add(backdrop().translateY(-1));
        const { world } = run;
        const [ground] = world.colliders(run.bodies[hill]);
        let dug = 0;
        const digTopLevel = async (): Promise<void> => {
            const { shape } = scene.bodies[hill].colliders[0];
            if (shape.kind !== "voxels" || dug + 1 === shape.grid.size.y) return;
            const { size } = shape.grid;
            world.setVoxels(ground, [{ first: { y: size.y - ++dug }, count: { ...size, y: 1 }, value: 0 }]);
            const mesh = run.meshOf(hill);
            mesh.geometry.dispose();
            mesh.geometry = await geometryOf(cairn, world.colliderDescription(ground).shape);
            say(`Levels dug: ${dug}`);
        };
        return {
            ...run,
            async update(elapsed) {
                if (keys.wasStruck("Space")) await digTopLevel();
                return run.update(elapsed);
            },
        };
    },
};
