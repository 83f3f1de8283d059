import * as z from "zod";
import { withoutPassword } from "../../core/passwords";
import { email, flag, named, nonEmptyText, onChange, optional } from "../../core/schema/building-blocks";
import { foreignFields } from "../../core/schema/foreign-fields";
import { objectName } from "../../kubernetes/schema";
import { secretKey } from "../../kubernetes/secret/schema";
import { caBundle, secretKeyRef } from "../fields";
import { solverOptions } from "../solvers/solvers";

const binding = z.strictObject({
  keyID: nonEmptyText.describe("The ID of the key that the CA gave you."),
  keySecretRef: foreignFields(secretKeyRef).describe(
    "The `name` and the `key` of the Secret with that key, in base64url.",
  ),
  keyAlgorithm: optional(z.enum(["HS256", "HS384", "HS512"]), "cert-manager ignores this.", "HS256"),
});

export const acmeOptions = named(
  "AcmeOptions",
  z.strictObject({
    server: onChange(
      "stops at plan",
      withoutPassword("An ACME account signs in with its key.")
        .regex(/^(production|staging|https:\/\/[^\s/]+(\/\S*)?)$/, "Write production, staging, or an https:// URL.")
        .describe("`production` or `staging` for Let's Encrypt, or the directory URL of another server."),
    ),
    email: optional(email, "The contact address of the ACME account."),
    caBundle: optional(
      caBundle(),
      "The PEM certificates of the CAs that a private server is trusted by.",
      "the public CAs",
    ),
    skipTLSVerify: optional(flag, "Trusts any server. Only for tests.", "`false`"),
    externalAccountBinding: optional(
      named("ExternalAccountBinding", binding),
      "Ties the ACME account to your account with the CA. ZeroSSL and Google's public CA need it.",
    ),
    accountSecretName: optional(
      objectName,
      "The Secret with the account's key. cert-manager makes it if it is missing.",
      "NAME-acme-account",
    ),
    accountSecretKey: optional(secretKey, "The key in that Secret.", "tls.key"),
    disableAccountKeyGeneration: optional(flag, "Waits for that Secret, and never makes a new account.", "`false`"),
    profile: optional(nonEmptyText, "The kind of certificate to order, such as `shortlived`.", "the server's"),
    preferredChain: optional(
      z.string().max(64),
      "The common name of the root whose chain to prefer.",
      "the server's first",
    ),
    enableDurationFeature: optional(flag, "Asks the server for each certificate's `duration`.", "`false`"),
    solvers: z
      .array(solverOptions)
      .min(1)
      .describe("How names are proved. The most specific solver that covers a name is used, and of equals the first."),
  }),
);
