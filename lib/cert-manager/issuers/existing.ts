import * as z from "zod";
import { checked, matching, named, optional } from "../../core/schema/building-blocks";
import { objectName } from "../../kubernetes/schema";
import { API_GROUP } from "../components";
import type { ExistingIssuerOptions } from "../props";
import type { IssuerKind } from "./kind";

const options = checked(
  z.strictObject({
    kind: optional(
      matching(/^[A-Z][A-Za-z0-9]*$/, "a kind such as ClusterIssuer"),
      "Its kind.",
      "ClusterIssuer, or with `namespace` Issuer",
    ),
    group: optional(objectName, "The API group of that kind.", API_GROUP),
  }),
  ({ kind = "Issuer", group = API_GROUP }) =>
    group === API_GROUP && !/^(Cluster)?Issuer$/.test(kind) && `${API_GROUP} has no ${kind}. Write its \`group\`.`,
);

export const existingIssuer: IssuerKind<ExistingIssuerOptions> = {
  schema: optional(
    named("ExistingIssuerOptions", options),
    "Names an issuer that someone else manages, so that certificates can use it. Nothing is created.",
  ),
  // A new kind or group changes the certificates' reference, and cert-manager then reissues them.
  signer: () => "an issuer that someone else manages",
};
