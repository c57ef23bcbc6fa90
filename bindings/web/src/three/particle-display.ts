import type { FullParticleState, World } from "../generated/api.js";
import type { ParticleCloud } from "./particle-cloud.js";
import { waitFor, type Work } from "./waiting.js";

/** @internal Gets a world's particles to its clouds. Publishing them on the host would displace a GPU's buffers. */
export class ParticleDisplay {
    readonly #states: FullParticleState[] = [];

    *show(world: World, clouds: ReadonlySet<ParticleCloud>): Work<void> {
        if (clouds.size === 0) return;
        const states = this.#states;
        const groups = world.particleGroups();
        const medium = world.medium();
        states.length = groups.length;
        for (const [i, group] of groups.entries()) {
            states[i] = yield* waitFor(
                () => world.particleState(group, states[i]),
                () => world.particleStateAsync(group, states[i]),
            );
        }
        for (const cloud of clouds) cloud.show(medium, states);
    }
}
