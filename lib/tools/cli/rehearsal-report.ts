// What a rehearsal tells: as text while it runs, as one JSON object at its end, and in GitHub Actions as the job's summary.
import { appendFileSync } from "node:fs";
import { messageOf } from "../../core/errors";
import { groupBy } from "../../core/group-by";
import { byHarm, type DescribedChange } from "../sandbox/changes/describe";
import type { SimulatedCluster } from "../sandbox/cluster/simulated-cluster";
import type { Terminal } from "../sandbox/control";
import { landedPods } from "../sandbox/pods";
import type { Observer, Step } from "../sandbox/rehearsal";
import { table } from "./table";

/** Past this many, new things are only counted. */
const MOST_CREATED = 30;
/** GitHub drops a summary of more than 1 MiB. */
const MOST_SUMMARY_LINES = 500;
const ONLY_IN_THE_STATE = "a record that exists only in the state";

function changeLines(changes: readonly DescribedChange[], isFirst: boolean): { heading: string; lines: string } {
  const all = changes.flatMap(({ statements }) => statements).sort(byHarm);
  const statements = [...new Map(all.map((each) => [`${each.verb} ${each.what}`, each])).values()];
  const counts = [...groupBy(statements, ({ verb }) => verb)].map(([verb, same]) => `${same.length} to ${verb}`);
  const created = statements.filter(({ verb }) => verb === "create");
  const unlisted = new Set(created.slice(isFirst ? 0 : MOST_CREATED));
  const rows = statements
    .filter((each) => !unlisted.has(each))
    .map(({ verb, what, effect }) => [`  ${verb}`, effect ? `${what}, ${effect}` : what]);
  if (!isFirst && unlisted.size > 0) rows.push(["  create", `${unlisted.size} more, which --json lists`]);
  return {
    heading: counts.join(", ") || (changes.length > 0 ? "only records in the state change" : "no change"),
    lines: table(rows),
  };
}

function asJson({ action, address, statements, failed }: DescribedChange): object {
  const joined = (parts: (string | undefined)[]): string | undefined =>
    [...new Set(parts.filter(Boolean))].join("; ") || undefined;
  return {
    action,
    address,
    what: joined(statements.map(({ what }) => what)) ?? ONLY_IN_THE_STATE,
    effect: joined(statements.map(({ effect }) => effect)),
    failed,
  };
}

async function podTable(cluster: SimulatedCluster, isOneOfSeveral: boolean): Promise<string> {
  const rows = (await landedPods(cluster)).map(({ namespace, name, status, pool, node }) => [
    namespace,
    name,
    status,
    pool,
    node,
  ]);
  const pods = rows.length > 0 ? table([["NAMESPACE", "POD", "STATUS", "POOL", "NODE"], ...rows]) : "No pod runs.";
  return isOneOfSeveral ? `Cluster ${cluster.name}\n${pods}` : pods;
}

export class RehearsalReport implements Observer {
  private readonly steps: Step[] = [];
  private readonly summary: string[] = [];

  /** `startsEmpty` says that the first step builds everything, which is not worth a list. */
  constructor(
    private readonly terminal: Terminal,
    private readonly json: boolean,
    private readonly startsEmpty: boolean,
  ) {}

  started(step: Step): void {
    this.steps.push(step);
    if (step.notRehearsed.length > 0) this.terminal.err(this.leftOutOf(step));
  }

  planned(title: string, changes: readonly DescribedChange[]): void {
    const { heading, lines } = changeLines(changes, this.startsEmpty && this.steps.length === 1);
    this.tell(`${title}: ${heading}\n${lines}`.trim());
  }

  /** Runs the work, and gives the result also if that fails. */
  async around(
    work: () => Promise<void>,
    clusters: () => readonly SimulatedCluster[],
    showsPods: boolean,
  ): Promise<void> {
    let error: string | undefined;
    try {
      await work();
    } catch (failure) {
      error = messageOf(failure);
      throw failure;
    } finally {
      const last = this.steps.at(-1);
      if (last?.notRehearsed.length) this.tell(this.leftOutOf(last));
      this.summarize(error);
      const running = error ? [] : clusters();
      if (this.json) {
        const pods = (await Promise.all(running.map(landedPods))).flat();
        const steps = this.steps.map((step) => ({ ...step, changes: step.changes.map(asJson) }));
        this.terminal.out(JSON.stringify({ steps, pods, error }, null, 2));
      } else if (showsPods) {
        for (const cluster of running) this.terminal.out(await podTable(cluster, running.length > 1));
      }
    }
  }

  private leftOutOf({ source, notRehearsed }: Step): string {
    return `Not rehearsed, of ${source}:\n${table(notRehearsed.map(({ address, why }) => [`  ${address}`, why]))}`;
  }

  private tell(text: string): void {
    this.summary.push(text);
    (this.json ? this.terminal.err : this.terminal.out)(text);
  }

  private summarize(error: string | undefined): void {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file) return;
    // Terraform's own output stays in the log, where GitHub masks the secrets that it knows.
    const cause = error?.split("\n").filter((line) => !line.startsWith("  ")) ?? [];
    const lines = [...cause, ...this.summary.flatMap((text) => text.split("\n"))];
    const shown =
      lines.length > MOST_SUMMARY_LINES ? [...lines.slice(0, MOST_SUMMARY_LINES), "The log has the rest."] : lines;
    // An indented block shows any text as it is.
    appendFileSync(
      file,
      `### The rehearsal ${error ? "failed" : "passed"}\n\n${shown.map((line) => `    ${line}\n`).join("")}\n`,
    );
  }
}
