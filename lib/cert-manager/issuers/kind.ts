import type * as z from "zod";
import type { Findings } from "../../core/findings/findings";
import type { CustomObjects } from "../../kubernetes/helm/custom-objects";
import type { Claim } from "../../kubernetes/secret/claims";
import type { IIssuer } from "../interfaces";

/** cert-manager refuses an issuer of two kinds, so a repair removes any other. */
export const NO_KIND = { acme: null, ca: null, selfSigned: null, vault: null, venafi: null };

/** One kind of issuer. It is one file here, and one line in `schema.ts`. */
export interface IssuerKind<Options> {
  readonly schema: z.ZodType;
  /** The Secret that cert-manager writes for an issuer of this name. */
  secret?(options: Options, name: string): Pick<Claim, "name" | "onlyIfMissing">;
  /** The issuer's `spec`. A kind without it makes no object. */
  spec?(options: Options, issuer: IIssuer): object;
  /** Who signs its certificates. A change of this text stops the plan, and the state stores it: keep its wording. */
  signer(options: Options, issuer: IIssuer): string;
  /** Adds the guards of its own, which also hold while cert-manager is off. */
  guard?(issuer: IIssuer): void;
  /** Adds what else it needs to the issuer's release, to the controller or to the cloud. */
  prepare?(options: Options, issuer: IIssuer, objects: CustomObjects): void;
  rules?(options: Options, issuer: IIssuer): Findings;
}
