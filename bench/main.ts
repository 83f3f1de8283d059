// npm run bench [-- NAME...]
import { cpus } from "node:os";
import { table } from "../lib/tools/cli/table";
import { proof } from "./proof";
import { estate, rehearsal } from "./rehearsals";
import { drift, faults, operations, scheduler } from "./sandboxed";
import { speed } from "./speed";
import { walks } from "./walks";

const BENCHMARKS = new Map(
  Object.entries({ speed, rehearsal, estate, proof, operations, drift, scheduler, faults, walks }),
);

async function main(names: readonly string[]): Promise<void> {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const name of names) {
    const benchmark = BENCHMARKS.get(name);
    console.log(
      `\n${benchmark ? table(await benchmark()) : `No benchmark ${name}. There are: ${[...BENCHMARKS.keys()].join(", ")}.`}`,
    );
  }
}

void main(process.argv.length > 2 ? process.argv.slice(2) : ["speed", "rehearsal", "estate"]);
