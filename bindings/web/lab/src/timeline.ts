import { type Sample, stepMs } from "./meter.js";

const colors = ["#f0945a", "#f2c75c", "#5fbfae", "#6c9fe0", "#c792ea", "#e06c75", "#a3be6c"];
const otherColor = "#5b6b7c";
const barWidth = 6;

/** A bar for each sample, stacked from its costliest stages. */
export class Timeline {
    constructor(
        private readonly canvas: HTMLCanvasElement,
        private readonly legend: HTMLElement,
    ) {}

    draw(all: readonly Sample[]): void {
        const { canvas } = this;
        const { clientWidth: width, clientHeight: height } = canvas;
        Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
        const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
        pen.scale(devicePixelRatio, devicePixelRatio);

        const samples = all.slice(-Math.max(1, Math.floor(width / barWidth)));
        const totals = new Map<string, number>();
        for (const [name, ms] of samples.flatMap(({ stageMs }) => Object.entries(stageMs)))
            totals.set(name, (totals.get(name) ?? 0) + ms);
        const costliest = new Set(
            [...totals]
                .sort((a, b) => b[1] - a[1])
                .slice(0, colors.length)
                .map(([name]) => name),
        );
        const shown = [...totals.keys()].filter((name) => costliest.has(name));
        const top = 1.25 * Math.max(0.01, ...samples.map(stepMs));

        const partsOf = (sample: Sample): [name: string, ms: number, color: string][] => {
            const parts = shown.map((name, i): [string, number, string] => [
                name,
                sample.stageMs[name] ?? 0,
                colors[i],
            ]);
            const rest = stepMs(sample) - parts.reduce((sum, [, ms]) => sum + ms, 0);
            return parts.length === 0 ? [] : [...parts, ["other", Math.max(0, rest), otherColor]];
        };
        samples.forEach((sample, i) => {
            let y = height;
            for (const [, ms, color] of partsOf(sample)) {
                pen.fillStyle = color;
                pen.fillRect(
                    width - (samples.length - i) * barWidth,
                    (y -= (height * ms) / top),
                    barWidth - 1,
                    (height * ms) / top,
                );
            }
        });
        pen.fillStyle = "#94a2b3";
        pen.font = "11px system-ui, sans-serif";
        const isUntimed = samples.length > 0 && shown.length === 0;
        pen.fillText(
            isUntimed
                ? "This GPU does not time its stages"
                : `Stages of a step, up to ${top.toPrecision(2)} ms`,
            8,
            15,
        );

        const entries = samples
            .slice(-1)
            .flatMap(partsOf)
            .map(([name, ms, color]) => {
                const entry = Object.assign(document.createElement("span"), {
                    textContent: `${name} ${ms.toFixed(2)}`,
                });
                entry.style.setProperty("--swatch", color);
                return entry;
            });
        this.legend.replaceChildren(...entries);
    }
}
