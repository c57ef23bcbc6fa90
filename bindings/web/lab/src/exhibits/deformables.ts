import { runNamed } from "../built-in.js";
import { circle, type Exhibit } from "../exhibit.js";

export const soft: Exhibit = {
    id: "soft",
    title: "Soft bodies",
    summary:
        "Rubber, jelly, flesh, foam, silicone and a stiff solid each carry 15 kg. Drag a weight to squeeze one.",
    icon: "M12 6h24v4H12zM14 10c-6 5-6 13 0 18h20c6-5 6-13 0-18",
    start: (setting) => runNamed(setting, "soft", { eye: [0.5, 2.6, 5.5], target: [0, 0.5, 0] }),
};

export const cloth: Exhibit = {
    id: "cloth",
    title: "Cloth",
    summary: "A sheet drapes a ball, and a flag flies. Of two trampolines, one is too weak for its ball.",
    icon: "M11 30V3M11 5c9-5 16 6 27 1v15c-11 5-18-6-27-1",
    keys: { Space: "Space: turn the wind" },
    async start(setting) {
        const run = await runNamed(setting, "cloth", { eye: [0.5, 3, 6], target: [0, 1, 0] });
        const { world, deformables } = run;
        const turnWind = (): void => {
            for (const deformable of deformables) {
                const desc = world.deformableDescription(deformable);
                const [x, y, z] = desc.wind;
                world.setDeformableDescription(deformable, { ...desc, wind: [-z, y, x] });
            }
        };
        return {
            ...run,
            update(elapsed) {
                if (setting.keys.wasStruck("Space")) turnWind();
                return run.update(elapsed);
            },
        };
    },
};

export const rope: Exhibit = {
    id: "rope",
    title: "Rope",
    summary: "A wrecking ball, two crates that friction holds, a winch, a cord that breaks and a coil.",
    icon: `M6 4c4 20 18 22 27 16${circle(38, 18, 5)}`,
    start: (setting) => runNamed(setting, "rope", { eye: [0, 2.4, 7], target: [-0.3, 1.3, 0] }),
};
