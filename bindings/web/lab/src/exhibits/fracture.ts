import { runBuiltIn } from "../built-in.js";
import type { Exhibit } from "../exhibit.js";
import { backdrop, colorAt, slate } from "../props.js";

export const fracture: Exhibit = {
    id: "fracture",
    title: "Fracture",
    summary:
        "Balls are shot through a pane and at a bonded pillar. Blocks, globes and cups break as they land.",
    icon: "M10 3h28v26H10zM22 14 10 9M22 14l4-11M22 14l16 4M22 14l-3 15M30 16l3 13",
    async start(setting) {
        const scene = await setting.cairn.builtInScene("fracture");
        const breaks = (body: number): boolean => scene.breakables.some((each) => each.body === body);
        const colorOf = (body: number): number => (breaks(body) ? colorAt(body + (body >> 1)) : slate);
        setting.root.add(backdrop().translateY(-1));
        return runBuiltIn(setting, scene, { eye: [7, 6, 12], target: [0, 1.5, -2] }, colorOf);
    },
};
