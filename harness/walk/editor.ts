// Chooses a walk's edits: by seed, among the keys that it has not yet added, changed and removed.
import fc from "fast-check";
import type { z } from "zod";
import type { Path } from "../../lib/core/findings/findings";
import { overlap, valueAt } from "../../lib/core/key-paths";
import { branchFor } from "../../lib/core/schema/walk";
import { isRecord } from "../../lib/core/terraform/tokens";
import { isOptional, SCHEMA_KEYS, type SchemaKey } from "../../scripts/schema-keys";
import { companionsOf, placeOf } from "./companions";
import { type Config, pathOf, valuesOf, withValue } from "./configs";
import type { Route } from "./routes";
import { listedSamples, samplesOf } from "./samples";

const EDITS_IN_A_STEP = 10;
/** A key that cannot be edited in any more ways is given up after this many steps. */
const MOST_TRIES = 7;

type Action = "add" | "change" | "remove";

export interface Edit {
  readonly key: string;
  /** Each value that it writes, or with undefined removes. */
  readonly writes: readonly (readonly [Path, unknown])[];
}

export const applyEdits = (config: Config, edits: readonly Edit[]): Config =>
  edits.flatMap(({ writes }) => writes).reduce((edited, [path, value]) => withValue(edited, path, value), config);

/** What going from one config to another does to each key. */
function* actionsBetween(before: Config, after: Config): Iterable<`${Action} ${string}`> {
  for (const { path } of SCHEMA_KEYS) {
    const [old, now] = [valuesOf(before, path), valuesOf(after, path)];
    for (const [place, value] of now) {
      if (old.get(place) !== value) yield `${old.has(place) ? "change" : "add"} ${path}`;
    }
    if ([...old.keys()].some((place) => !now.has(place))) yield `remove ${path}`;
  }
}

/** Gives each missing parent of a key its first sample, so that what else it requires is there. */
function seeds(config: Config, key: string): Edit["writes"] {
  const parents = [...key.matchAll(/\[\]|\./g)].map(({ index }) => key.slice(0, index));
  const writes: [Path, unknown][] = [];
  for (const parent of new Set(parents)) {
    const path = pathOf(placeOf(key)).slice(0, pathOf(placeOf(parent)).length);
    const now = valueAt(applyEdits(config, [{ key, writes }]), path);
    const isSeeded = Array.isArray(now) ? isRecord(now[0]) : isRecord(now);
    const [seed] = listedSamples(parent) ?? [];
    if (!isSeeded && seed !== undefined) writes.push([path, seed]);
  }
  return writes;
}

/** What the walks must do between them: change each key, and add and remove each optional one. */
function actionsOn(key: SchemaKey): string[] {
  // An empty map has no second value.
  const isEmptyMap = Object.keys((branchFor(key.schema, "map") as z.ZodObject).shape ?? { any: 1 }).length === 0;
  const actions = [...(isEmptyMap ? [] : ["change"]), ...(isOptional(key) ? ["add", "remove"] : [])];
  return actions.map((action) => `${action} ${key.path}`);
}

/** A walk starts from nothing, so it has nothing to take over. The tests of `import` cover these keys. */
const WALKED_KEYS = SCHEMA_KEYS.filter(({ path }) => !/^adopt\b|\.(asFound|quotaName|releaseName)$/.test(path));

export const EVERY_ACTION: readonly string[] = WALKED_KEYS.flatMap(actionsOn);

export class Editor {
  /** Such as "add cluster.version". */
  readonly done = new Set<string>();
  private readonly tries = new Map<string, number>();
  private readonly keys: SchemaKey[];
  private draws = 0;

  constructor(
    route: Route,
    private readonly seed: number,
    private readonly isValid: (config: Config) => boolean,
  ) {
    this.keys = WALKED_KEYS.filter(({ path }) => route.keys.test(path));
  }

  /** Edits that touch different places and leave the config valid. None when the walk is over. */
  next(config: Config): Edit[] {
    while (this.keys.some((key) => this.isOpen(key))) {
      const edits = this.draw(config);
      if (edits.length > 0) return edits;
    }
    return [];
  }

  private draw(config: Config): Edit[] {
    const edits: Edit[] = [];
    for (const key of this.shuffled(this.keys.filter((each) => this.isOpen(each)))) {
      if (edits.length === EDITS_IN_A_STEP) break;
      const taken = edits.flatMap(({ writes }) => writes.map(([path]) => path));
      const isFree = (path: Path): boolean => !taken.some((other) => overlap(path, other));
      if (!isFree(pathOf(placeOf(key.path))) || this.waitsForInnerKeys(key)) continue;
      const edited = applyEdits(config, edits);
      const candidates = this.candidates(edited, key);
      const free = candidates.filter(({ writes }) => writes.every(([path]) => isFree(path)));
      const edit = free.find((each) => this.isValid(applyEdits(edited, [each])));
      if (edit) edits.push(edit);
      if (edit || free.length === candidates.length) this.tries.set(key.path, (this.tries.get(key.path) ?? 0) + 1);
    }
    return edits;
  }

  /** For edits that were deployed, or that a plan refused. */
  record(before: Config, after: Config): void {
    for (const action of actionsBetween(before, after)) this.done.add(action);
  }

  /** The plan refused this key's edit, and would refuse the next. */
  giveUp(key: string): void {
    this.tries.set(key, MOST_TRIES);
  }

  private isOpen(key: SchemaKey): boolean {
    return (this.tries.get(key.path) ?? 0) < MOST_TRIES && actionsOn(key).some((action) => !this.done.has(action));
  }

  /** Editing a map whole would undo the progress of the keys in it. */
  private waitsForInnerKeys({ path }: SchemaKey): boolean {
    return this.keys.some(
      (key) => key.path.replaceAll("[]", ".").startsWith(`${path.replaceAll("[]", ".")}.`) && this.isOpen(key),
    );
  }

  private shuffled<T>(items: readonly T[]): T[] {
    const order = fc.shuffledSubarray([...items], { minLength: items.length });
    return fc.sample(order, { seed: this.seed * 100_003 + this.draws++, numRuns: 1, unbiased: true })[0] as T[];
  }

  /** The ways to take the key one action further, the smallest first. */
  private candidates(config: Config, key: SchemaKey): Edit[] {
    const path = pathOf(placeOf(key.path));
    const now = valueAt(config, path);
    const parents = seeds(config, key.path);
    const seeded = applyEdits(config, [{ key: key.path, writes: parents }]);
    const companions = Object.entries(companionsOf(key.path))
      .map(([place, value]) => [pathOf(place), value] as const)
      .filter(([place, value]) => JSON.stringify(valueAt(seeded, place)) !== JSON.stringify(value));
    const others = this.shuffled(samplesOf(key)).filter((value) => JSON.stringify(value) !== JSON.stringify(now));
    const isChanged = this.done.has(`change ${key.path}`) || others.length === 0;

    if (now !== undefined && isChanged) {
      // A key that cannot go alone goes with its parent.
      const places = path.map((_, index) => path.slice(0, path.length - index));
      const removals = places.flatMap((place) => [
        [[place, undefined] as const],
        [...companions, [place, undefined] as const],
      ]);
      return removals.map((writes) => ({ key: key.path, writes }));
    }
    return [[], companions].flatMap((extra) =>
      others.map((value) => ({ key: key.path, writes: [...parents, ...extra, [path, value] as const] })),
    );
  }
}
