// Run this after a change to the google provider's version in assets/environment.yml. A test fails until you do.
import { writeFileSync } from "node:fs";
import { packagePath } from "../lib/core/package";
import { googleResourceSchemas, providerAttributes } from "./provider-attributes";

void googleResourceSchemas().then((schemas) => {
  const file = packagePath("lib", "google", "overrides", "attributes.json");
  writeFileSync(file, `${JSON.stringify(providerAttributes(schemas), null, 2)}\n`);
});
