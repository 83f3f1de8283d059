import * as z from "zod";
import {
  atSynth,
  confidential,
  exactlyOne,
  matching,
  named,
  nonEmptyText,
  optional,
} from "../../core/schema/building-blocks";

export const secretKey = matching(/^(?!\.\.?$)[-.\w]{1,253}$/, "letters, digits, '-', '_' or '.'");

const source = exactlyOne(
  z.strictObject({
    file: optional(nonEmptyText, "A file with the value. Terraform reads it at each plan."),
    secretManager: optional(
      atSynth(
        matching(
          /^(projects\/[-\w.:]+\/secrets\/)?[-\w]{1,255}(\/versions\/[-\w]+)?$/,
          "projects/PROJECT/secrets/NAME, or the name of a secret in the cluster's project",
        ),
      ),
      "A secret in Secret Manager, as projects/PROJECT/secrets/NAME. Its latest version is read, unless /versions/N follows.",
    ),
  }),
  ["file", "secretManager"],
);

/** Someone may write the value itself here, so what stands in place of the map is never quoted. */
export const secretData = z.record(secretKey, confidential(named("SecretSource", source)));
