import type { Path } from "./findings/findings";

/** The value at a path of keys and list positions. Nothing if the path leads nowhere. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) => (typeof value === "object" ? (value as Record<string, unknown> | null)?.[key] : undefined),
    root,
  );
}

/** Whether the two paths are equal, or one leads into the other. */
export const overlap = (a: Path, b: Path): boolean => a.every((key, index) => index >= b.length || b[index] === key);
