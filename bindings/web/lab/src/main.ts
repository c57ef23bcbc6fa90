/** Wires the page to the lab. Its address keeps the scene, the device and the size. */
import type { Exhibit } from "./exhibit.js";
import { car } from "./exhibits/car.js";
import { concave } from "./exhibits/concave.js";
import { melt, sand, wind } from "./exhibits/continuum.js";
import { cradle } from "./exhibits/cradle.js";
import { crowd } from "./exhibits/crowd.js";
import { cloth, rope, soft } from "./exhibits/deformables.js";
import { ensemble } from "./exhibits/ensemble.js";
import { exhibitOfFiles } from "./exhibits/file.js";
import { fracture } from "./exhibits/fracture.js";
import { harbor } from "./exhibits/harbor.js";
import { pile, sphereField } from "./exhibits/heaps.js";
import { pool } from "./exhibits/pool.js";
import { ragdolls } from "./exhibits/ragdolls.js";
import { vehicles } from "./exhibits/vehicles.js";
import { Lab } from "./lab.js";
import { download, fillGallery, onFiles, page, showMessage } from "./page.js";
import { Studio } from "./studio.js";

const gallery = [
    cradle,
    pool,
    sphereField,
    pile,
    ragdolls,
    car,
    vehicles,
    crowd,
    concave,
    fracture,
    soft,
    cloth,
    rope,
    sand,
    wind,
    melt,
    ensemble,
    harbor,
];

async function main(): Promise<void> {
    const studio = await Studio.create(page.view);
    const lab = new Lab(studio);
    studio.renderer.onDeviceLost = () => showMessage("The GPU was lost. Reload the page.", true);

    const asked = new URLSearchParams(location.search);
    for (const name of ["device", "size"] as const) {
        if ([...page[name].options].some(({ value }) => value === asked.get(name)))
            page[name].value = asked.get(name) ?? "";
    }
    let chosen = gallery.find(({ id }) => id === asked.get("scene")) ?? pile;
    const choose = (exhibit: Exhibit, keepsView = false): void => {
        lab.show((chosen = exhibit), keepsView);
        const place = new URLSearchParams({
            scene: exhibit.id,
            device: page.device.value,
            size: page.size.value,
        });
        history.replaceState(null, "", `?${place}`);
    };

    fillGallery(gallery, choose);
    onFiles((files) => files.length > 0 && choose(exhibitOfFiles(files)));
    page.size.onchange = () => choose(chosen);
    page.device.onchange = page.reset.onclick = () => choose(chosen, true);
    page.pause.onclick = () => {
        lab.isPaused = !lab.isPaused;
        page.pause.ariaPressed = String(lab.isPaused);
    };
    page.export.onclick = () => {
        const measurements = lab.measurements();
        if (measurements) download(`cairn-${chosen.id}.json`, JSON.stringify(measurements, null, 2));
    };
    addEventListener("keydown", ({ code, ctrlKey, metaKey, repeat }) => {
        if (!ctrlKey && !metaKey && !repeat) ({ KeyP: page.pause, KeyR: page.reset })[code]?.click();
    });

    choose(chosen);
    await lab.run();
}

main().catch((error: unknown) => showMessage(`The lab cannot start: ${String(error)}`, true));
