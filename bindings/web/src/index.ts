export { Cairn, type Diagnostics, type LoadGltfOptions, type Variant } from "./cairn.js";
export { CairnError, type ErrorCode, type ErrorDetails } from "./errors.js";
export * from "./generated/api.js";
export {
    Articulation,
    Body,
    Character,
    Collider,
    Deformable,
    Joint,
    Lease,
    ParticleGroup,
    Vehicle,
} from "./handles.js";
export { loadCairn, type LoadOptions } from "./load.js";
export { type Capabilities, probeCapabilities } from "./runtime/platform.js";
export type { FileSource } from "./runtime/sources.js";
export * from "./values.js";
