import { CairnError, type Ensemble, type World } from "cairn-physics";

export interface Sample {
    /** Since the scene started. */
    steps: number;
    bodies: number;
    awakeBodies: number;
    contacts: number;
    memoryBytes: number;
    /** These three are means since the sample before. */
    frameMs: number;
    /** The wall-clock time of a frame's physics, with the objects' updates. */
    updateMs: number;
    /** The engine's own time for each stage of a step. Empty on a GPU without timestamps. */
    stageMs: Record<string, number>;
}

const periodMs = 250;
const mostSamples = 2400;

/** Samples a world four times a second, and keeps the last ten minutes. */
export class Meter {
    readonly samples: Sample[] = [];
    #timesStages = true;
    #window = { frames: 0, steps: 0, frameMs: 0, updateMs: 0 };

    constructor(private readonly engine: World | Ensemble) {}

    async start(): Promise<void> {
        this.#window = { frames: 0, steps: 0, frameMs: 0, updateMs: 0 };
        try {
            if (this.#timesStages) await this.engine.setProfilingAsync(true);
        } catch (error) {
            if (!(error instanceof CairnError && error.code === "deviceUnavailable")) throw error;
            this.#timesStages = false;
        }
    }

    /** Returns whether there is a new sample. */
    async noteFrame(steps: number, frameMs: number, updateMs: number): Promise<boolean> {
        const window = this.#window;
        window.frames++;
        window.steps += steps;
        window.frameMs += frameMs;
        window.updateMs += updateMs;
        if (window.frameMs < periodMs || window.steps === 0) return false;

        const stats = await this.engine.statsAsync();
        const { bodies, awakeBodies, contacts, memoryBytes } = stats;
        this.samples.push({
            steps: stats.steps,
            ...{ bodies, awakeBodies, contacts, memoryBytes },
            frameMs: window.frameMs / window.frames,
            updateMs: window.updateMs / window.frames,
            stageMs: Object.fromEntries(stats.stages.map(({ name, milliseconds }) => [name, milliseconds])),
        });
        if (this.samples.length > mostSamples) this.samples.shift();
        await this.start();
        return true;
    }
}

export function stepMs(sample: Sample): number {
    return Object.values(sample.stageMs).reduce((sum, each) => sum + each, 0);
}
