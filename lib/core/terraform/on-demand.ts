import { createRequire } from "node:module";

const load = createRequire(__filename);

/** Loads a provider binding when it is first needed. Most stacks use few of them, and loading is most of a synth. */
export function onDemand<Module>(name: string): () => Module {
  return (): Module => load(name) as Module;
}
