export * from "./compounds.js";
export * from "./references.js";
export * from "./scalars.js";
export * from "./vectors.js";
