// Cuts the stacks of one source down to what the sandbox can rehearse.
import { type ChartOptions, missingCharts } from "../charts";
import { leaveOut, type NotRehearsed } from "./leave-out";
import { type LocalModule, type ModuleSurvey, surveyModule } from "./modules";
import { type Block, blocksOf, type Stack } from "./output";
import { crossStackInput, hazardsOf, providerHazard } from "./safety";

export interface RehearsableStack extends Stack {
  readonly modules: readonly LocalModule[];
  /** Those that are left out too. */
  readonly releaseNames: readonly string[];
  /** Why, by address. It has locals, outputs and providers too. */
  readonly leftOut: ReadonlyMap<string, string>;
}

/** The stack's providers that a module gets. With none named, it inherits those without an alias. */
function passedTo(call: Block | undefined, { modules }: ModuleSurvey): string[] {
  const passed = (call?.providers ?? {}) as Record<string, string>;
  const used = modules.flatMap(({ providers }) =>
    [...providers].flatMap(([name, aliases]) => (aliases.length > 0 ? [] : [name])),
  );
  return [...Object.values(passed), ...used.filter((name) => !(name in passed))];
}

export async function cutDown(stacks: readonly Stack[], charts: ChartOptions): Promise<RehearsableStack[]> {
  const result: RehearsableStack[] = [];
  for (const stack of stacks) {
    const { config, folder } = stack;
    const releaseNames = blocksOf(config.resource, "helm_release").map(({ name }) => String(name));
    const surveys = new Map<string, ModuleSurvey>();
    for (const [name, call] of Object.entries(config.module ?? {})) {
      surveys.set(name, await surveyModule(call, [folder]));
    }
    const ofModules = [...surveys].flatMap<[string, string]>(([name, { hazard }]) =>
      hazard ? [[`module.${name}`, hazard]] : [],
    );
    const ofEarlierStacks = result.flatMap((earlier) =>
      [...earlier.leftOut].flatMap<[string, string]>(([address, why]) =>
        address.startsWith("output.")
          ? [
              [
                `data.terraform_remote_state.${crossStackInput(earlier)}.outputs.${address.slice("output.".length)}`,
                `${why}, in the stack ${earlier.name}`,
              ],
            ]
          : [],
      ),
    );
    const leftOut = leaveOut(
      config,
      [...missingCharts(config, charts), ...hazardsOf(stack, stacks), ...ofModules, ...ofEarlierStacks],
      (name) => passedTo(config.module?.[name], surveys.get(name) as ModuleSurvey),
    );
    const required = config.terraform.required_providers ?? {};
    for (const name of Object.keys(required)) {
      if (providerHazard(name, required)) Reflect.deleteProperty(required, name);
    }
    const modules = [...surveys].flatMap(([name, survey]) => (leftOut.has(`module.${name}`) ? [] : survey.modules));
    result.push({ ...stack, modules, releaseNames, leftOut });
  }
  return result;
}

/** What a user would miss. The rest exists only inside Terraform. */
export function notRehearsedIn({ leftOut }: RehearsableStack): NotRehearsed[] {
  return [...leftOut]
    .filter(
      ([address, why]) =>
        !/^(local|output|provider|import)\./.test(address) &&
        !(address.startsWith("terraform_data.") && why.startsWith("it depends on")),
    )
    .map(([address, why]) => ({ address, why }));
}
