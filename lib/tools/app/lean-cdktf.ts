// Two things that cdktf does at every start, and that no synth needs. Together they are a quarter of a small one.
import Module from "node:module";
import { createRequire } from "node:module";

/** For a process of our own, before anything has loaded cdktf. */
export function loadLeanCdktf(): void {
  const ofCdktf = createRequire(require.resolve("cdktf"));
  // It loads a zip library of 200 files. The stand-in loads that only when it is called.
  const archiver = ofCdktf.resolve("archiver");
  const standIn = Object.assign(new Module(archiver), { loaded: true });
  standIn.exports = (...args: unknown[]): unknown => (ofCdktf("archiver") as (...args: unknown[]) => unknown)(...args);
  ofCdktf.cache[archiver] = standIn;
  // It records a stack trace for each attribute of each resource.
  (ofCdktf("./tokens/private/stack-trace") as { captureStackTrace: () => string[] }).captureStackTrace =
    (): string[] => [];
  ofCdktf("./index");
  Reflect.deleteProperty(ofCdktf.cache, archiver);
}
