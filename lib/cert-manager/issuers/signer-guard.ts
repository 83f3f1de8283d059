import { dependOn } from "../../core/terraform/dependencies";
import { Memory } from "../../core/terraform/memory";
import type { IIssuer } from "../interfaces";

/** cert-manager reissues a certificate when its issuer's name changes, and never when the issuer's spec does. */
export function guardSigner(issuer: IIssuer, signerNow: () => string): void {
  const refusal = (stored: string, wanted: string): string =>
    `The certificates of the issuer ${issuer.name} are signed by ${stored}. cert-manager would not reissue them for ${wanted}. Change the issuer back, add the new one under another name, and give that name to the certificates: they are then reissued. To keep the name, run \`terraform state rm ${signer.address}\`, deploy, and renew each certificate with cmctl.`;
  const signer: Memory = new Memory(issuer, "signer", () => ({ value: signerNow(), refusal }));
  dependOn(signer, issuer.release);
}
