/** The entry of a table of kinds that a map has chosen by its key, with the options under that key. */
export interface Chosen<Kind> {
  readonly key: string;
  readonly kind: Kind;
  readonly options: unknown;
}

/** For a map that its schema has held to exactly one of the table's keys. There is no default kind. */
export function chosenKind<Kind>(kinds: Readonly<Record<string, Kind>>, map: object): Chosen<Kind> {
  for (const [key, options] of Object.entries(map)) {
    if (options !== undefined && Object.hasOwn(kinds, key)) return { key, kind: kinds[key] as Kind, options };
  }
  throw new Error(`None of ${Object.keys(kinds).join(", ")} is set, though the schema asks for one.`);
}
