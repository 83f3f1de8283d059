// Which releases of the google provider a stack admits.
import type { TerraformStack } from "cdktf";

/** The first release with no known fault in what we use: before it, an encrypted cluster may never plan empty. */
export const SOUND_MINOR = 30;
export const GOOGLE_PROVIDER_VERSION = `~> 7.${SOUND_MINOR}`;
export const VERSION_OVERRIDE = "terraform.required_providers.google.version";

/** In the `context` of cdktf.json, this locks the provider. Terraform's own lock file lies in the output, which no one commits. */
export const VERSION_CONTEXT = "cdktf-gke-platform/googleProviderVersion";

export function requireGoogleProvider(stack: TerraformStack): void {
  stack.addOverride(VERSION_OVERRIDE, stack.node.tryGetContext(VERSION_CONTEXT) ?? GOOGLE_PROVIDER_VERSION);
}

/** Nothing if the stack has no google provider. */
export function googleConstraint(stack: TerraformStack): string | undefined {
  type Overrides = { terraform?: { required_providers?: { google?: { version?: string } } } };
  const { terraform } = (stack as unknown as { rawOverrides: Overrides }).rawOverrides;
  return (
    terraform?.required_providers?.google?.version ??
    stack.allProviders().find(({ terraformResourceType }) => terraformResourceType === "google")
      ?.terraformGeneratorMetadata?.providerVersion
  );
}

interface Clause {
  readonly operator: string;
  readonly major: number;
  readonly hasPatch: boolean;
  /** Below, at or above zero as its version is before, at or after the one that it is compared with. */
  readonly order: number;
}

function clausesOf(constraint: string, minorOf7: number): Clause[] {
  return constraint.split(",").flatMap((clause) => {
    const [, operator = "=", major, minor, patch] =
      /^\s*(~>|[<>!]?=|[<>])?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(clause) ?? [];
    const order = Number(major) - 7 || Number(minor ?? 0) - minorOf7 || Number(patch ?? 0);
    return major ? [{ operator, major: Number(major), hasPatch: patch !== undefined, order }] : [];
  });
}

/** Whether a constraint rules out every release before 7.MINOR. */
export function guarantees(constraint: string, minor: number): boolean {
  return clausesOf(constraint, minor).some(({ operator, order }) => !/^[<!]/.test(operator) && order >= 0);
}

/** Whether a constraint rules out 7.10, the first release with `ephemeral.google_client_config`, and all after it. */
export function predatesEphemeralToken(constraint: string): boolean {
  return clausesOf(constraint, 10).some(({ operator, major, hasPatch, order }) => {
    if (operator.startsWith(">") || operator === "!=") return false;
    if (operator === "~>" && !hasPatch) return major < 7;
    return operator === "<" ? order <= 0 : order < 0;
  });
}
