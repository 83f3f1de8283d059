/** As the name of a stack or of a group of nodes. */
export const asKey = (text: string, otherwise: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^[^a-z]+/, "")
    .slice(0, 36)
    .replace(/-$/, "") || otherwise;

export function unusedKey(taken: object, name: string): string {
  let key = name;
  for (let number = 2; Object.hasOwn(taken, key); number++) key = `${name}-${number}`;
  return key;
}
