// The edits to an issuer that must stop at plan.
import { DeletionGuard } from "../core/deletion-guard";
import { dependOn } from "../core/dependencies";
import { Memory } from "../core/memory";
import { isToken } from "../core/tokens";
import { serverUrl } from "./acme";
import type { Issuer } from "./issuer";

const CA_ADVICE = "to_drop_or_rename_a_private_CA_first_deploy_it_with_deletionProtection_false";
const COMMON_NAME_LIMIT = 64;

export function rootName({ name, settings }: Issuer): string {
  return settings.privateCa?.commonName ?? (isToken(name) ? name : name.slice(0, COMMON_NAME_LIMIT));
}

/** Who signs the issuer's certificates. The state stores this text, so its wording must not change. */
function signerOf(issuer: Issuer): string {
  const { acme, ca, privateCa } = issuer.settings;
  if (acme) return `the ACME server ${serverUrl(acme)}`;
  if (ca) return `the CA in the Secret ${ca.secretName}`;
  return privateCa ? `the private CA ${rootName(issuer)}` : "their own keys";
}

/** `root` is the namespace and the name of a private CA's Secret. */
export function guardIssuer(issuer: Issuer, root: string): void {
  const { settings, certManager, release } = issuer;
  if (settings.privateCa) {
    const protect = settings.deletionProtection ?? certManager.cluster.deletionProtection;
    new DeletionGuard(issuer, "guard", { advice: CA_ADVICE, protect, after: release, identity: root });
  }
  // cert-manager reissues a certificate when its issuer's name changes, and never when the issuer's spec does.
  const refusal = (stored: string, wanted: string): string =>
    `The certificates of the issuer ${issuer.name} are signed by ${stored}. cert-manager would not reissue them for ${wanted}. Change the issuer back, add the new one under another name, and give that name to the certificates: they are then reissued. To keep the name, run \`terraform state rm ${signer.address}\`, deploy, and renew each certificate with cmctl.`;
  const signer: Memory = new Memory(issuer, "signer", () => ({ value: signerOf(issuer), refusal }));
  dependOn(signer, release);
}
