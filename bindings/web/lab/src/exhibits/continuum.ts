import { runNamed } from "../built-in.js";
import { circle, type Exhibit } from "../exhibit.js";

export const sand: Exhibit = {
    id: "sand",
    title: "Sand",
    summary:
        "A column of sand collapses, a snowball hits a wall, and a block floats. Drag a crate through the sand.",
    icon: `M4 29c9-2 13-14 20-14s11 12 20 14z${circle(24, 4, 1)}${circle(24, 10, 1)}`,
    start: (setting) => runNamed(setting, "sand", { eye: [0.4, 2.7, 4], target: [-0.1, 0.45, 0.1] }),
};

export const wind: Exhibit = {
    id: "wind",
    title: "Wind",
    summary: "Smoke shows the air as it flows round a house. It lifts a flag, and blows cartons away.",
    icon: "M5 11h24a4 4 0 1 0-4-4M5 17h33a4 4 0 1 1-4 4M5 23h16",
    keys: { Space: "Space: drop or raise the wind" },
    async start(setting) {
        const run = await runNamed(setting, "wind", { eye: [2, 4, 9], target: [0.2, 1.1, 0] });
        const breeze = run.world.wind();
        let isCalm = false;
        return {
            ...run,
            update(elapsed) {
                if (setting.keys.wasStruck("Space")) {
                    isCalm = !isCalm;
                    run.world.setWind(isCalm ? { ...breeze, velocity: [0, 0, 0] } : breeze);
                }
                return run.update(elapsed);
            },
        };
    },
};

export const melt: Exhibit = {
    id: "melt",
    title: "Heat",
    summary:
        "Ice melts and boils, lava sets, and a cloth burns. Of two ropes over flames, the wet one holds.",
    icon: "M24 3c1 8 10 10 10 17a10 9 0 0 1-20 0c0-4 2-6 4-8 0 3 1 4 3 5-1-5 0-10 3-14",
    start: (setting) => runNamed(setting, "melt", { eye: [0.3, 2.4, 5.2], target: [-0.2, 0.85, 0] }),
};
