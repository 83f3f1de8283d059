import { mergeArguments } from "../../../lib/core/terraform/merge";

test("the parts that settings write are merged deeply, and a clash is an error", () => {
  const parts = [{ addons: { dns: true }, name: "a" }, undefined, { addons: { fuse: false }, name: "a" }];
  expect(mergeArguments(parts)).toEqual({ addons: { dns: true, fuse: false }, name: "a" });
  expect(() => mergeArguments([...parts, { addons: { dns: false } }])).toThrow("addons.dns");
});
