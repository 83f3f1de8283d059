import type { Release } from "@cdktf/provider-helm/lib/release";
import type { Problems } from "../core/findings";
import type { Image } from "./images";
import type { ComponentWorkload } from "./workloads";

/** What the issuers that were added so far amount to. */
export interface IssuerSummary {
  readonly hasIssuers: boolean;
  readonly hasPrivateCa: boolean;
}

/** One way to get cert-manager into a cluster. */
export interface Installation {
  /** What issuers and certificates wait for. */
  readonly resource: Release;
  workloads(): ComponentWorkload[];
  images(): Image[];
  problems(issuers: IssuerSummary): Problems;
}
