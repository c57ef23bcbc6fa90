/** Usage: node minify.js FROM TO. Takes one script, or a folder of them. Stack traces keep their names. */
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { minifySync } from "vite";

const [from, to] = process.argv.slice(2);
const names = statSync(from).isDirectory() ? readdirSync(from, { recursive: true }) : [""];
for (const name of names) {
    // Bundlers read a comment in assets.js.
    if (!join(from, name).endsWith(".js") || name.endsWith("assets.js")) continue;
    const options = { module: true, compress: false, mangle: { toplevel: true, keepNames: true } };
    const { code, errors } = minifySync(name || from, readFileSync(join(from, name), "utf8"), options);
    if (errors.length > 0) throw new Error(`${name || from}: ${errors[0].message}`);
    writeFileSync(join(to, name), `${code}\n`);
}
