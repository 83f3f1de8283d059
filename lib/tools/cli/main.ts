#!/usr/bin/env node
// Each command loads its code when it runs, so that none pays for another's libraries.
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../core/errors";
import { loadLeanCdktf } from "../app/lean-cdktf";
import type { GkeName } from "../import/gke/cluster";
import type { Order } from "../sandbox/control";
import type { CheckFlags } from "./check";
import type { PreflightFlags } from "./preflight";
import type { SandboxFlags } from "./sandbox";
import type { Targets } from "./targets";

const WRONG_USAGE = 2;
const CONFIGS = "a config, or a folder of them (default: what the app here loads, or platform.yaml)";
const SOURCE =
  "a config, a folder of them, a cdktf app's folder or its cdktf.out (default: the app here, or platform.yaml)";

const separator = process.argv.includes("--") && process.argv[2] === "sandbox" ? process.argv.indexOf("--") : undefined;
const afterSeparator = separator === undefined ? [] : process.argv.slice(separator + 1);

async function targets(given: string | undefined): Promise<Targets> {
  loadLeanCdktf();
  return (await import("./targets.js")).targetsOf(given);
}

function gkeName(text: string): GkeName {
  const [, project, location, name] =
    /^(?:projects\/)?([-\w.:]+)\/(?:locations\/)?([-\w]+)\/(?:clusters\/)?([-\w]+)$/.exec(text) ?? [];
  if (!project || !location || !name) throw new InvalidArgumentError("Write PROJECT/LOCATION/NAME.");
  return { project, location, name };
}

function logLevel(text: string): number {
  if (!/^(\d|10)$/.test(text)) throw new InvalidArgumentError("Write a number from 0 to 10.");
  return Number(text);
}

const program = new Command("gke-platform")
  .description("Checks, rehearses and diagnoses a GKE platform. Deploying stays with cdktf.")
  .showHelpAfterError("Run with --help for the usage.")
  .exitOverride();

program
  .command("check")
  .description("give synth's verdict, and show where each workload can run")
  .argument("[FILE|DIR]", CONFIGS)
  .option("--json", "print one JSON object")
  .option("--print", "print each config as it is once its bases are merged in")
  .action(async (target: string | undefined, flags: CheckFlags) => {
    const found = await targets(target);
    process.exitCode = (await import("./check.js")).check(found, flags);
  });

program
  .command("preflight")
  .description("ask the real project whether the deploy can succeed; only reads")
  .argument("[FILE|DIR]", CONFIGS)
  .option("--json", "print one JSON object")
  .option("--permissions", "print the permissions that a deploy needs, and call nothing")
  .option("--skip-permissions", "for an account that only reads: do not ask whether it may deploy")
  .option("--stack <NAME>", "ask about this stack alone")
  .action(async (target: string | undefined, flags: PreflightFlags) => {
    const found = await targets(target);
    process.exitCode = await (await import("./preflight.js")).preflight(found, flags);
  });

program
  .command("import")
  .description("print a config that takes over what the current kubeconfig context runs; only reads")
  .option("--gke <PROJECT/LOCATION/NAME>", "take over that GKE cluster and its pools too", gkeName)
  .action(async ({ gke }: { gke?: GkeName }) => {
    loadLeanCdktf();
    await (await import("./import.js")).importConfig(gke);
  });

program
  .command("sandbox")
  .description("rehearse a deploy on this machine, with no cloud account")
  .usage("[options] [SOURCE...] [-- COMMAND]")
  .argument("[SOURCE...]", `what to deploy, in turn: each is ${SOURCE}`)
  .option("--from <REV>", "deploy that git revision of the first source before it")
  .option("--json", "print one JSON object")
  .option("--fetch-charts", "download the remote charts that --chart does not give")
  .option(
    "--chart <[NAME=]PATH>",
    "a chart on disk for the release NAME, or for cert-manager, which also takes `official` (default: an outline of it)",
    (given: string, earlier: string[] = []) => [...earlier, given],
  )
  .addOption(
    new Option("--engine <NAME>", "what plans and applies").choices(["terraform", "tofu"]).default("terraform"),
  )
  .option("--keep", "keep the folder with the logs, the output and the state")
  .option("--log-level <N>", "verbosity of the controller manager's log", logLevel, 2)
  .action(async (files: string[], flags: SandboxFlags) => {
    loadLeanCdktf();
    process.exitCode = await (await import("./sandbox.js")).sandbox(files, flags, afterSeparator);
  });

program
  .command("rehearse")
  .description("in a sandbox's COMMAND: deploy a source onto what runs there")
  .argument("[SOURCE]", SOURCE)
  .option("--plan", "print the changes, and apply none")
  .option("--json", "print one JSON object")
  .action(async (source: string | undefined, flags: Order) => {
    const { sendOrder } = await import("../sandbox/control.js");
    process.exitCode = await sendOrder({ ...flags, source }, { out: console.log, err: console.error });
  });

program
  .command("doctor")
  .description("explain the cert-manager of the current kubeconfig context; only reads")
  .option("--json", "print one JSON object")
  .action(async ({ json = false }: { json?: boolean }) => {
    process.exitCode = await (await import("./doctor.js")).doctor(json);
  });

program
  .command("images")
  .description("list the images to mirror, as SOURCE TARGET on each line")
  .argument("[FILE|DIR]", CONFIGS)
  .action(async (target: string | undefined) => {
    const found = await targets(target);
    (await import("./images.js")).images(found);
  });

program
  .command("init")
  .description("write a new cdktf app that uses this package")
  .argument("[DIR]", "where to write it", ".")
  .action(async (folder: string) => (await import("./init.js")).init(folder));

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (code === "EPIPE") return;
  process.removeAllListeners("beforeExit").once("beforeExit", () => {
    console.error(`The output could not be written: ${message}`);
    process.exitCode = 1;
  });
});

program.parseAsync(process.argv.slice(0, separator)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
    return;
  }
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
});
