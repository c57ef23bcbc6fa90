import { type Cairn, loadCairn, type Variant } from "cairn-physics";
import { Group } from "three/webgpu";

import type { Exhibit, Run } from "./exhibit.js";
import { Grip } from "./grip.js";
import { Keys } from "./keys.js";
import { Meter } from "./meter.js";
import { page, showCaption, showFigures, showMessage } from "./page.js";
import type { Studio } from "./studio.js";
import { Timeline } from "./timeline.js";

/** A longer frame runs in slow motion. */
const longestFrameMs = 50;

/** Runs one exhibit at a time. The page only states its wishes, which are granted between two frames. */
export class Lab {
    isPaused = false;
    #wish: { exhibit: Exhibit; keepsView: boolean } | undefined;
    #current: { exhibit: Exhibit; run: Run; meter: Meter; cairn: Cairn } | undefined;
    /** An instance keeps its compiled kernels, so each is loaded once. */
    readonly #instances = new Map<string, Cairn>();
    readonly #keys = new Keys(page.keys);
    readonly #timeline = new Timeline(page.timeline, page.legend);
    readonly #grip: Grip;

    constructor(private readonly studio: Studio) {
        this.#grip = new Grip(studio);
    }

    show(exhibit: Exhibit, keepsView = false): void {
        this.#wish = { exhibit, keepsView };
        delete document.body.dataset.running;
    }

    measurements(): object | undefined {
        if (!this.#current) return undefined;
        const { exhibit, run, meter, cairn } = this.#current;
        const { samples } = meter;
        return {
            scene: exhibit.id,
            device: run.engine.device,
            runtime: cairn.diagnostics(),
            browser: navigator.userAgent,
            samples,
        };
    }

    async run(): Promise<never> {
        for (let last = performance.now(); ; ) {
            await new Promise(requestAnimationFrame);
            const frameMs = performance.now() - last;
            last += frameMs;
            try {
                if (this.#wish) {
                    await this.#grant(this.#wish);
                    last = performance.now();
                } else {
                    await this.#advance(frameMs);
                }
            } catch (error) {
                this.#stop();
                showMessage(error instanceof Error ? error.message : String(error), true);
            }
            this.studio.draw();
        }
    }

    #stop(): void {
        this.#grip.forget();
        this.#current?.run.dispose();
        this.#current = undefined;
        this.studio.show(new Group());
        delete document.body.dataset.running;
        page.running.textContent = "–";
        showFigures(undefined);
        this.#timeline.draw([]);
    }

    async #grant({ exhibit, keepsView }: { exhibit: Exhibit; keepsView: boolean }): Promise<void> {
        const hasView = keepsView && this.#current?.exhibit === exhibit && !this.#current.run.view.follow;
        this.#wish = undefined;
        this.#stop();
        showCaption(exhibit);
        this.#keys.offer(exhibit.keys ?? {});
        showMessage("Loading…");

        const variant = page.device.value as Variant | "auto";
        const cairn =
            this.#instances.get(variant) ?? (await loadCairn({ variant, device: this.studio.device }));
        this.#instances.set(variant, cairn);
        if (cairn.variant === "webgpu") showMessage("Compiling kernels for the GPU…");

        const root = new Group();
        const say = (score: string): void => {
            if (page.score.textContent !== score) page.score.textContent = score;
        };
        const { renderer } = this.studio;
        const run = await exhibit.start({
            cairn,
            renderer,
            root,
            keys: this.#keys,
            count: Number(page.size.value),
            say,
        });
        this.#current = { exhibit, run, meter: new Meter(run.engine), cairn };
        this.studio.show(root, run.view);
        if (!hasView) this.studio.aim(run.view);
        this.studio.draw();
        if (!this.isPaused) await run.update(1 / 60);
        await this.#current.meter.start();

        const passedOver = Object.entries(cairn.diagnostics().reasons).map(
            ([name, reason]) => `Not ${name}: ${reason}.`,
        );
        page.running.textContent = run.engine.device.description;
        page.running.title = [run.engine.device.description, ...passedOver].join("\n");
        if (!this.#wish) document.body.dataset.running = `${exhibit.id} on ${cairn.variant}`;
        showMessage("");
    }

    async #advance(frameMs: number): Promise<void> {
        if (!this.#current) return;
        const { run, meter } = this.#current;
        await this.#grip.update(run);
        if (this.isPaused) return;
        const start = performance.now();
        const steps = await run.update(Math.min(frameMs, longestFrameMs) / 1000);
        if (!(await meter.noteFrame(steps, frameMs, performance.now() - start))) return;
        showFigures(meter.samples.at(-1));
        this.#timeline.draw(meter.samples);
    }
}
