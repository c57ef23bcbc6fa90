import { defineConfig } from "vite";

/** Threads need a page that is cross-origin isolated. */
const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({
    base: "./",
    build: { chunkSizeWarningLimit: 1500 },
    server: { headers },
    preview: { headers },
});
