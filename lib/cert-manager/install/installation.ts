import type { Release } from "@cdktf/provider-helm/lib/release";
import type { Findings } from "../../core/findings/findings";
import type { Image } from "./images";

/** What the issuers that were added so far amount to. */
export interface IssuerSummary {
  readonly hasIssuers: boolean;
  readonly hasPrivateCa: boolean;
}

/** One way to get cert-manager into a cluster. It declares its workloads to the cluster's proof. */
export interface Installation {
  /** What issuers and certificates wait for. */
  readonly resource: Release;
  images(): Image[];
  findings(issuers: IssuerSummary): Findings;
}
