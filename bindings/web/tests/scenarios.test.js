import { after, before, describe, test } from "node:test";

import { loadCairn } from "cairn-physics";

import engine from "./scenarios/engine.js";
import matter from "./scenarios/matter.js";
import objects from "./scenarios/objects.js";

for (const variant of ["simd", "threads"]) {
    describe(`in Node, on ${variant}`, () => {
        let cairn;
        before(async () => (cairn = await loadCairn({ variant, threads: 2 })));
        after(() => cairn.destroy());
        for (const [name, scenario] of Object.entries({ ...engine, ...matter, ...objects }))
            test(name, () => scenario(cairn));
    });
}
