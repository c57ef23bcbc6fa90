/** The elements of index.html. */
import type { Exhibit } from "./exhibit.js";
import { type Sample, stepMs } from "./meter.js";

function element<T extends HTMLElement = HTMLElement>(id: string): T {
    return document.getElementById(id) as T;
}

export const page = {
    view: element("view"),
    keys: element("keys"),
    score: element("score"),
    running: element("running"),
    legend: element("legend"),
    timeline: element<HTMLCanvasElement>("timeline"),
    device: element<HTMLSelectElement>("device"),
    size: element<HTMLSelectElement>("size"),
    file: element<HTMLInputElement>("file"),
    pause: element<HTMLButtonElement>("pause"),
    reset: element<HTMLButtonElement>("reset"),
    export: element<HTMLButtonElement>("export"),
};

export function fillGallery(exhibits: readonly Exhibit[], choose: (exhibit: Exhibit) => void): void {
    for (const exhibit of exhibits) {
        const button = document.createElement("button");
        button.innerHTML = `<svg viewBox="0 0 48 32" aria-hidden="true"><path d="${exhibit.icon}"/></svg>`;
        button.append(exhibit.title);
        button.dataset.scene = exhibit.id;
        button.onclick = () => choose(exhibit);
        element("gallery").append(button);
    }
}

export function showCaption({ id, title, summary, hasSizes }: Exhibit): void {
    element("title").textContent = title;
    element("summary").textContent = summary;
    page.score.textContent = "";
    page.size.hidden = !hasSizes;
    for (const button of element("gallery").querySelectorAll("button"))
        button.ariaPressed = String(button.dataset.scene === id);
}

export function showMessage(text: string, isFailure = false): void {
    Object.assign(element("message"), {
        textContent: text,
        hidden: text === "",
        className: isFailure ? "failure" : "",
    });
}

export function showFigures(sample: Sample | undefined): void {
    const count = (value: number): string => value.toLocaleString("en");
    const figures = sample && {
        step: stepMs(sample) > 0 ? `${stepMs(sample).toFixed(2)} ms` : undefined,
        frame: `${sample.frameMs.toFixed(1)} ms`,
        awake: count(sample.awakeBodies),
        contacts: count(sample.contacts),
    };
    for (const id of ["step", "frame", "awake", "contacts"] as const)
        element(id).textContent = figures?.[id] ?? "–";
}

export function download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function onFiles(take: (files: File[]) => void): void {
    const highlight = (isOn: boolean) => (event: Event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", isOn);
    };
    addEventListener("dragover", highlight(true));
    addEventListener("dragleave", highlight(false));
    addEventListener("drop", highlight(false));
    addEventListener("drop", (event) => take([...(event.dataTransfer?.files ?? [])]));
    page.file.onchange = () => {
        take([...(page.file.files ?? [])]);
        page.file.value = "";
    };
}
