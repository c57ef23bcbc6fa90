import { runBuiltIn } from "../built-in.js";
import { circle, type Exhibit } from "../exhibit.js";
import { arrows } from "../keys.js";
import { colorAt } from "../props.js";

export const vehicles: Exhibit = {
    id: "vehicles",
    title: "Vehicles",
    summary:
        "Springs, tyres, engines and gearboxes, stepped on the device. You drive the sedan, among 35 others.",
    icon: `M6 23H3V8h24v15h-9M27 12h10l7 6v5h-3M31 23h-4${circle(12, 24, 5)}${circle(36, 24, 5)}`,
    keys: { ...arrows, Space: "Space: handbrake" },
    async start(setting) {
        const { cairn, keys, say } = setting;
        const scene = await cairn.builtInScene("vehicles:36");
        const mine = 20;
        // The scene's own have one low gear.
        scene.vehicles[mine].desc = cairn.vehicleKit("sedan").desc;
        const chassis = scene.vehicles.map((vehicle) => vehicle.chassis);
        const colorOf = (body: number, collider: number): number => {
            if (body === 0) return 0x9db58a;
            if (chassis.includes(body)) return colorAt(chassis.indexOf(body) + 4);
            return collider === 0 ? 0x20262e : 0xeee4d2;
        };
        const [x, y, z] = scene.bodies[chassis[mine]].position;
        const run = await runBuiltIn(
            setting,
            scene,
            { eye: [x - 5, y + 5, z - 11], target: [x, y + 1.5, z] },
            colorOf,
        );
        const { world } = run;
        const sedan = run.vehicles[mine];
        run.view.follow = run.track(world.chassisOf(sedan));
        return {
            ...run,
            async update(elapsed) {
                const { speed, gear } = await world.vehicleStateAsync(sedan);
                const throttle = keys.axis("ArrowUp", "ArrowDown");
                const isParked = throttle === 0 && Math.abs(speed) < 0.5;
                world.drive(sedan, {
                    throttle,
                    steering: keys.axis("ArrowLeft", "ArrowRight") / (1 + Math.abs(speed) / 10),
                    handbrake: Number(keys.isHeld("Space") || isParked),
                });
                say(`${Math.round(3.6 * Math.abs(speed))} km/h · gear ${["R", "N"][gear + 1] ?? gear}`);
                return run.update(elapsed);
            },
        };
    },
};
