import type { TerraformResource } from "cdktf";
import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { IIssuer } from "../interfaces";

/** One way to prove a name to an ACME server. It is one file here, and one line in `solvers.ts`. */
export interface SolverKind<Options> {
  readonly schema: z.ZodType;
  /** `http01` runs a pod beside the certificate and proves addresses too. `dns01` alone proves wildcards. */
  readonly challenge: "http01" | "dns01";
  /** What cert-manager takes under that challenge's key. */
  spec(options: Options, issuer: IIssuer): object;
  /** Gives the controller and the cluster what the solver needs. Returns what the issuer must wait for. */
  prepare(options: Options, issuer: IIssuer): TerraformResource[];
  rules(options: Options, issuer: IIssuer): Findings;
}
