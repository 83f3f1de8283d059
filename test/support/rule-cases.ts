import { isMap, isScalar, isSeq, LineCounter, parseDocument, stringify } from "yaml";
import { check } from "./check";

export type RuleCase = [code: string, path: string, words: string, broken: object, valid: object];

/** The line of the path in the text, or of the nearest thing above it that is written. */
function lineOf(text, path) {
  const lineCounter = new LineCounter();
  const offsets = new Map([["", 0]]);
  const visit = (node, at) => {
    const children = isMap(node)
      ? node.items.map(({ key, value }) => [`${at}.${isScalar(key) && key.value}`, key, value])
      : isSeq(node)
        ? node.items.map((item, index) => [`${at}[${index}]`, item, item])
        : [];
    for (const [name, start, value] of children) {
      offsets.set(name, start.range[0]);
      visit(value, name);
    }
  };
  visit(parseDocument(text, { lineCounter }).contents, "");
  const nearest = [...offsets.keys()].findLast((name) =>
    [".", "["].some((next) => `.${path}${next}`.startsWith(name + next)),
  );
  return lineCounter.linePos(offsets.get(nearest)).line;
}

/** Each rule, on a config that breaks it and beside the nearest config that does not. */
export function testRules(cases: RuleCase[]) {
  describe.each(cases)("%s at %s (%s)", (code, path, words, broken, valid) => {
    test("is found, on its line", () => {
      const text = stringify(broken, { aliasDuplicateObjects: false });
      expect(check(text).findings).toContainEqual(
        expect.objectContaining({ code, path, message: expect.stringContaining(words), line: lineOf(text, path) }),
      );
    });

    test("is not found in a valid config", () => {
      expect(check(valid).findings).toEqual([]);
    });
  });
}
