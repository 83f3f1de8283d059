import * as z from "zod";
import { finding } from "../../core/findings/findings";
import { UNKNOWN, viewOf } from "../../core/findings/view";
import { named, onChange, optional } from "../../core/schema/building-blocks";
import { objectName } from "../../kubernetes/schema";
import type { CaOptions } from "../props";
import { claimsOn } from "../secrets";
import type { IssuerKind } from "./kind";

const options = z.strictObject({
  secretName: onChange(
    "stops at plan",
    objectName.describe("The TLS Secret with the CA's key pair, in cert-manager's namespace."),
  ),
});

export const caIssuer: IssuerKind<CaOptions> = {
  schema: optional(named("CaOptions", options), "Signs with a CA whose key pair you provide."),
  spec: (ca) => ({ ca }),
  signer: ({ secretName }) => `the CA in the Secret ${secretName}`,

  *rules(options, { kind, certManager, secretNamespace }) {
    const { secretName } = viewOf(options);
    if (secretName === UNKNOWN) return;
    const claims = claimsOn(certManager.cluster, secretName);
    if (claims.some(({ namespace }) => namespace === secretNamespace)) return;
    const where = `A ${kind} looks for the Secret \`${secretName}\` in the namespace \`${secretNamespace}\``;
    const [other] = claims;
    yield other
      ? finding(
          "wrong-namespace",
          ["secretName"],
          `${where}, and ${other.writer} writes it in \`${other.namespace}\`. Move that certificate.`,
        )
      : finding("prerequisite-unproved", ["secretName"], `${where}. It is not Ready until you put it there.`);
  },
};
