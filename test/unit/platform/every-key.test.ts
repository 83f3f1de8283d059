import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { parse } from "yaml";
import { valuesOf } from "../../../harness/walk/configs";
import { SCHEMA_KEYS } from "../../../scripts/schema-keys";
import { check } from "../../support/check";
import { EVERY_KEY_FOLDER } from "../../support/configs";

const files = readdirSync(EVERY_KEY_FOLDER).map((name) => path.join(EVERY_KEY_FOLDER, name));

test("the configs in test/every-key have every key of the schema between them", () => {
  const configs = files.map((file) => parse(readFileSync(file, "utf8")));
  const isThere = (key) => configs.some((config) => valuesOf(config, key).size > 0);
  expect(SCHEMA_KEYS.map(({ path }) => path).filter((key) => !isThere(key))).toEqual([]);
});

test.each(files)("%s has no error", (file) => {
  expect(check(readFileSync(file, "utf8")).errors).toEqual([]);
});
