// The parts of a Certificate's spec that are passed on as cert-manager defines them.
import * as z from "zod";
import { checked, confidential, flag, matching, nonEmptyText as text } from "../../core/schema/building-blocks";
import { atLeastOne, foreignFields, mapOf } from "../../core/schema/foreign-fields";
import { duration } from "../duration";
import { secretKeyRef } from "../fields";

export const subject = foreignFields(() =>
  mapOf({
    ...{ organizations: [text], organizationalUnits: [text], serialNumber: text },
    ...{ countries: [text], provinces: [text], localities: [text], streetAddresses: [text], postalCodes: [text] },
  }),
);

export const otherName = foreignFields(() =>
  mapOf({ "oid!": matching(/^\d+(\.\d+)+$/, "numbers with dots between them"), "utf8Value!": text }),
);

export const outputFormat = foreignFields(() => mapOf({ "type!": z.enum(["DER", "CombinedPEM"]) }));

function keystore(fields: Record<string, z.ZodType>): z.ZodType {
  const store = mapOf({ "create!": flag, passwordSecretRef: secretKeyRef(), password: confidential(text), ...fields });
  return checked(
    store,
    ({ password, passwordSecretRef }) =>
      (password === undefined) === (passwordSecretRef === undefined) &&
      "Write exactly one of passwordSecretRef or password.",
  );
}

export const keystores = foreignFields(() =>
  mapOf({
    jks: keystore({ alias: text }),
    pkcs12: keystore({ profile: z.enum(["LegacyRC2", "LegacyDES", "Modern2023", "Modern2026"]) }),
  }),
);

export const nameConstraints = foreignFields(() => {
  const names = mapOf({ dnsDomains: [text], emailAddresses: [text], ipRanges: [text], uriDomains: [text] });
  return atLeastOne(mapOf({ critical: flag, permitted: names, excluded: names }), "permitted", "excluded");
});

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

export const renewal = foreignFields(() => {
  const window = mapOf({
    "cron!": matching(
      /^(\S+\s+){4}\S+$|^@\w+/,
      'minute, hour, day, month and weekday as cron does, such as "0 3 * * *"',
    ),
    "windowDuration!": duration("1s"),
    timezone: checked(z.string(), (name) => !isTimeZone(name) && "Write a time zone such as Europe/Berlin."),
  });
  return checked(
    mapOf({ "policy!": z.enum(["RenewBefore", "Disabled"]), windows: [window] }),
    ({ policy, windows }) =>
      policy === "Disabled" && windows !== undefined && "With renewal disabled there are no windows. Remove them.",
  );
});
