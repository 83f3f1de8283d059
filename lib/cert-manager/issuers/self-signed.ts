import * as z from "zod";
import { optional } from "../../core/schema/building-blocks";
import type { IssuerKind } from "./kind";

export const selfSignedIssuer: IssuerKind<object> = {
  schema: optional(z.strictObject({}), "Has each certificate sign itself. Write `{}`."),
  spec: () => ({ selfSigned: {} }),
  signer: () => "their own keys",
};
