import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { packagePath } from "../../core/package";
import { VERSION_CONTEXT } from "../../google/cluster/provider-version";
import { scratchFolder } from "../app/scratch";
import { pinnedVersion } from "../sandbox/tools";

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly files: string[];
  readonly peerDependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
  readonly overrides: object;
}

const APP_TOOLS = ["@types/node", "cdktf-cli", "typescript"];
const IGNORED = ["node_modules/", "cdktf.out/", "*.tfstate", "*.tfstate.*", "gha-creds-*.json"];

/** A runner has no fixed address to authorize, and no disk to keep the state on. */
const FOR_A_PIPELINE = `state:
  bucket: my-project-state # CHANGE before a real deploy: docs/pipeline.md says how to make it

cluster:
  endpoint: dns
`;

const read = (...file: string[]): string => readFileSync(packagePath(...file), "utf8");
const asJson = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** This very copy of the package, as a tarball. It is on no registry, and a path would not survive a clone of the app. */
function packSelf(manifest: Manifest): Buffer {
  const folder = scratchFolder("gke-platform-init-");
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

const appCommand = (name: string): string => `node node_modules/${name}/assets/run-app.cjs`;

/** The files that a synth reads. */
function appSources(name: string): Record<string, string> {
  const compilerOptions = { target: "es2023", module: "node16", strict: true, skipLibCheck: true, noEmit: true };
  return {
    "tsconfig.json": asJson({ compilerOptions }),
    "cdktf.json": asJson({
      ...(JSON.parse(read("cdktf.json")) as object),
      app: appCommand(name),
      context: { [VERSION_CONTEXT]: pinnedVersion("terraform-provider-google") },
    }),
    "main.ts": read("main.ts").replace('"./lib"', `"${name}"`),
    "platform.yaml": read("platform.yaml")
      .replace("$schema=./", `$schema=./node_modules/${name}/`)
      .replace(/^cluster:\n( .*\n)+/m, FOR_A_PIPELINE),
  };
}

function appFiles(manifest: Manifest, tarball: string): Record<string, string> {
  const { name, peerDependencies, devDependencies, overrides } = manifest;
  return {
    "package.json": asJson({
      private: true,
      scripts: {
        typecheck: "tsc",
        check: "gke-platform check",
        synth: appCommand(name),
        preflight: "gke-platform preflight",
        plan: "cdktf diff",
        sandbox: "gke-platform sandbox",
        deploy: "cdktf deploy",
      },
      dependencies: { ...peerDependencies, [name]: `file:${tarball}` },
      devDependencies: Object.fromEntries(APP_TOOLS.map((tool) => [tool, devDependencies[tool]])),
      overrides,
    }),
    ...appSources(name),
    "README.md": read("assets", "app", "README.md"),
    "docs/pipeline.md": read("docs", "pipeline.md"),
    ".gitignore": `${IGNORED.join("\n")}\n`,
    ".github/workflows/platform.yml": read("assets", "app", "ci.yml").replaceAll(
      "TERRAFORM_VERSION",
      pinnedVersion("terraform"),
    ),
  };
}

export function init(folder: string): void {
  const manifest = JSON.parse(read("package.json")) as Manifest;
  const tarball = `vendor/${manifest.name}-${manifest.version}.tgz`;
  const files = appFiles(manifest, tarball);
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new UserError(`${folder} is a file. Name a folder.`);
  // A new repository often comes with a README. That one stays.
  if (existsSync(path.join(folder, "README.md"))) {
    files["docs/platform.md"] = files["README.md"] as string;
    delete files["README.md"];
  }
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
