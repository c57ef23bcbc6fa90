import { runBuiltIn } from "../built-in.js";
import { circle, type Exhibit } from "../exhibit.js";
import { arrows } from "../keys.js";
import { backdrop, colorAt, slate } from "../props.js";

const [pace, jumpSpeed] = [4, 5];
const secondsEachWay = 8;

export const crowd: Exhibit = {
    id: "crowd",
    title: "Crowd",
    summary: "200 characters climb stairs, push crates and slide past each other. You are the orange one.",
    icon: [10, 24, 38].map((x) => `${circle(x, 7, 3.5)}M${x - 4} 29V17a4 4 0 0 1 8 0v12z`).join(""),
    keys: { ...arrows, Space: "Space: jump" },
    async start(setting) {
        const { cairn, root, keys, say } = setting;
        const scene = await cairn.builtInScene("crowd");
        const mine = 10;
        const colorOf = (body: number): number => {
            if (body === scene.characters[mine].body) return colorAt(0);
            return { static: slate, dynamic: colorAt(1), kinematic: colorAt(2 + (body % 3)) }[
                scene.bodies[body].motion
            ];
        };
        const run = await runBuiltIn(setting, scene, { eye: [6, 10, 17], target: [0, 1, -4] }, colorOf);
        root.add(backdrop().translateY(-1));
        const { world, characters } = run;
        run.view.follow = run.track(world.bodyOfCharacter(characters[mine]));
        let time = 0;
        return {
            ...run,
            async update(elapsed) {
                const way = Math.floor((time += elapsed) / secondsEachWay) % 2 === 0 ? 1 : -1;
                const velocities = scene.characters.map(({ velocity }) => velocity.map((part) => way * part));
                velocities[mine] = [
                    pace * keys.axis("ArrowRight", "ArrowLeft"),
                    keys.isHeld("Space") ? jumpSpeed : 0,
                    pace * keys.axis("ArrowDown", "ArrowUp"),
                ];
                world.walkAll(characters, velocities);
                const steps = await run.update(elapsed);
                say((await world.characterStateAsync(characters[mine])).footing);
                return steps;
            },
        };
    },
};
