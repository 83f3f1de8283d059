import type { Path } from "../../core/findings/findings";
import { known } from "../../core/findings/view";
import { mapValues } from "../../core/terraform/tokens";
import type { Resources, Scheduling } from "../props";
import { parseQuantity } from "../quantity";
import type { Workload } from "./model";

/** A workload as a construct declares it: with the places in its props that a finding should point at. */
export interface DeclaredWorkload extends Workload {
  readonly resources: Resources;
  /** The `scheduling` that the user gave it, and where. */
  readonly scheduling: { readonly given: Scheduling; readonly path: Path };
  /** Where its `resources` are written. Default: under its name. */
  readonly path?: Path;
  /** Where raw values set its scheduling, if they do. */
  readonly rawPath?: Path;
  /** `surge` needs one more pod for an upgrade. `hook` runs only once the others are upgraded. */
  readonly rollout?: "surge" | "hook";
  /** A token stands for part of its pod spec, so nothing can be proved. */
  readonly opaque?: boolean;
}

/** The requests in cores and bytes. A limit stands in for a missing request, as in Kubernetes. */
export function requestsOf({ requests, limits }: Resources): Record<string, number> {
  const amounts = Object.entries(mapValues({ ...known(limits), ...known(requests) }, parseQuantity));
  return Object.fromEntries(amounts.filter((entry): entry is [string, number] => entry[1] !== undefined));
}
