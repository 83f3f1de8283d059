// Writes the files that follow from the code. A test fails when they are out of date.
import { writeFileSync } from "node:fs";
import { packagePath } from "../lib/core/package";
import { generatedFiles } from "./generated-files";

for (const [name, content] of Object.entries(generatedFiles())) writeFileSync(packagePath(name), content);
