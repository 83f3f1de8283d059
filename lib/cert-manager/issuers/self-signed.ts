import * as z from "zod";
import { named, optional } from "../../core/schema/building-blocks";
import type { SelfSignedOptions } from "../props";
import { crlDistributionPoints } from "./ca";
import type { IssuerKind } from "./kind";

export const selfSignedIssuer: IssuerKind<SelfSignedOptions> = {
  schema: optional(
    named("SelfSignedOptions", z.strictObject({ crlDistributionPoints })),
    "Has each certificate sign itself. Write `{}`.",
  ),
  spec: (selfSigned) => ({ selfSigned }),
  signer: () => "their own keys",
};
