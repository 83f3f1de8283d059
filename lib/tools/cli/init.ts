import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { packagePath } from "../../core/package";

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: string[];
  readonly peerDependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
  readonly overrides: object;
}

const APP_TOOLS = ["@types/node", "cdktf-cli", "typescript"];
const IGNORED = ["node_modules/", "cdktf.out/", "*.tfstate", "*.tfstate.*"];

const read = (...file: string[]): string => readFileSync(packagePath(...file), "utf8");
const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** This very copy of the package, as a tarball. It is on no registry, and a path would not survive a clone of the app. */
function packSelf(manifest: Manifest): Buffer {
  const folder = mkdtempSync(path.join(tmpdir(), "gke-platform-init-"));
  try {
    for (const entry of [...manifest.files, "LICENSE", "README.md"]) {
      cpSync(packagePath(entry), path.join(folder, entry), { recursive: true });
    }
    // It is built already, and an installed copy has no source to build from.
    writeFileSync(path.join(folder, "package.json"), asJson({ ...manifest, scripts: undefined }));
    execFileSync("npm", ["pack", "--silent"], { cwd: folder, shell: process.platform === "win32" });
    return readFileSync(path.join(folder, `${manifest.name}-${manifest.version}.tgz`));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The files that a synth reads. */
export function appSources(name: string = "cdktf-gke-platform"): Record<string, string> {
  const compilerOptions = { target: "es2023", module: "node16", strict: true, skipLibCheck: true, noEmit: true };
  return {
    "tsconfig.json": asJson({ compilerOptions }),
    "cdktf.json": read("cdktf.json").replace("assets/", `node_modules/${name}/assets/`),
    "main.ts": read("main.ts").replace('"./lib"', `"${name}"`),
    "platform.yaml": read("platform.yaml").replace("$schema=./", `$schema=./node_modules/${name}/`),
  };
}

function appFiles(manifest: Manifest, tarball: string): Record<string, string> {
  const { name, peerDependencies, devDependencies, overrides } = manifest;
  return {
    "package.json": asJson({
      private: true,
      scripts: {
        check: "gke-platform check",
        synth: "cdktf synth",
        sandbox: "gke-platform sandbox",
        deploy: "cdktf deploy",
      },
      dependencies: { ...peerDependencies, [name]: `file:${tarball}` },
      devDependencies: Object.fromEntries(APP_TOOLS.map((tool) => [tool, devDependencies[tool]])),
      overrides,
    }),
    ...appSources(name),
    ".gitignore": `${IGNORED.join("\n")}\n`,
    ".github/workflows/platform.yml": read("assets", "app", "ci.yml"),
  };
}

export function init(folder: string): void {
  const manifest = JSON.parse(read("package.json")) as Manifest;
  const tarball = `vendor/${manifest.name}-${manifest.version}.tgz`;
  const files = appFiles(manifest, tarball);
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new UserError(`${folder} is a file. Name a folder.`);
  const taken = [...Object.keys(files), tarball].filter((name) => existsSync(path.join(folder, name)));
  if (taken.length > 0) {
    throw new UserError(`${folder} has ${taken.join(", ")} already, so nothing was written. Name another folder.`);
  }

  try {
    for (const [name, content] of Object.entries({ ...files, [tarball]: packSelf(manifest) })) {
      const file = path.join(folder, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, content, { flag: "wx" });
      console.log(file);
    }
  } catch (error) {
    throw new UserError(`The app could not be written to ${folder}: ${messageOf(error)}`);
  }
  console.error(
    `\nNext, in ${folder}: run \`npm install\` and \`npm run synth\`. Commit vendor/ and package-lock.json with the rest.`,
  );
}
