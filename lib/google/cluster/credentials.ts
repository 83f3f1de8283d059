// How Terraform signs in to a GKE cluster.
import { ref, TerraformElement, TerraformStack, Token } from "cdktf";
import type { Construct } from "constructs";
import { finding, type Findings } from "../../core/findings/findings";
import { addRules } from "../../core/findings/rules";
import { DataSource } from "../../core/terraform/blocks";
import type { FirstContact } from "../../kubernetes/cluster/first-contact";
import type { ClusterSettings } from "../props";
import {
  GOOGLE_PROVIDER_VERSION,
  googleConstraint,
  predatesEphemeralToken,
  VERSION_OVERRIDE,
} from "./provider-version";

/**
 * The provider's access token, fetched anew for each plan and each apply, and written nowhere. It must refer to
 * nothing that can change: OpenTofu would put it off until the apply, and refresh with no token.
 */
class EphemeralToken extends TerraformElement {
  constructor(
    scope: Construct,
    id: string,
    private readonly contact: FirstContact,
  ) {
    super(scope, id);
  }

  get value(): string {
    return Token.asString(ref(`ephemeral.google_client_config.${this.friendlyUniqueId}.access_token`, this.cdktfStack));
  }

  override toTerraform(): object {
    return { ephemeral: { google_client_config: { [this.friendlyUniqueId]: this.contact.wait() } } };
  }
}

function* providerVersionFindings(stack: TerraformStack): Findings {
  const version = googleConstraint(stack);
  if (!version || !predatesEphemeralToken(version)) return;
  const lines = [
    `The stack pins the google provider at ${version}, which cannot keep the cluster's token out of state. Choose one:`,
    `move to 7.x:          stack.addOverride("${VERSION_OVERRIDE}", "${GOOGLE_PROVIDER_VERSION}")`,
    'use gcloud\'s plugin:  auth: "gcloud-plugin" on the cluster (needs gke-gcloud-auth-plugin)',
    'accept it in state:   auth: "token-in-state" on the cluster',
  ];
  yield finding("provider-version", [], lines.join("\n  "));
}

export function signIn(
  scope: Construct,
  auth: ClusterSettings["auth"],
  contact: FirstContact,
): { token: string } | { credentialPlugin: string } {
  if (auth === "gcloud-plugin") return { credentialPlugin: "gke-gcloud-auth-plugin" };
  if (auth === "token-in-state") {
    return {
      token: new DataSource(scope, "token", "google_client_config", () => contact.wait()).getStringAttribute(
        "access_token",
      ),
    };
  }
  addRules(scope, () => providerVersionFindings(TerraformStack.of(scope)));
  return { token: new EphemeralToken(scope, "token", contact).value };
}
