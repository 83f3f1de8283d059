import * as z from "zod";
import { groupBy } from "../group-by";
import { defaulted, named, optional } from "./building-blocks";

/** A map that holds the keys of several settings, such as `controlPlane`. */
export type Groups = Readonly<
  Record<string, { readonly name: string; readonly description: string; readonly isAlwaysThere?: boolean }>
>;

/** The schema of all the settings' keys. A key such as `controlPlane.logs` goes into its group. */
export function schemaOf(
  name: string,
  settings: readonly { readonly keys: Readonly<Record<string, z.ZodType>> }[],
  groups: Groups = {},
): z.ZodObject<Record<string, z.ZodType>> {
  const all = settings.flatMap(({ keys }) => Object.entries(keys));
  function mapAt(prefix: string, name: string): z.ZodObject<Record<string, z.ZodType>> {
    const inside = all.filter(([path]) => path.startsWith(prefix));
    const entries = [...groupBy(inside, ([path]) => path.slice(prefix.length).split(".")[0] ?? "")].map(
      ([key, found]) => {
        const group = groups[prefix + key];
        if (group) {
          const map = mapAt(`${prefix}${key}.`, group.name);
          return [key, group.isAlwaysThere ? defaulted(map, group.description, {}) : optional(map, group.description)];
        }
        if (found.length > 1 || found[0]?.[0] !== prefix + key) {
          throw new Error(`${prefix}${key} is declared twice, or needs a group.`);
        }
        return [key, found[0][1]];
      },
    );
    return named(name, z.strictObject(Object.fromEntries(entries) as Record<string, z.ZodType>));
  }
  return mapAt("", name);
}
