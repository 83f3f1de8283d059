// A password in a URL would reach the state, the plan and the logs. It is refused, and no message repeats it.
import * as z from "zod";

/** A user name alone may be a token. The `@` of a digest ends no password, and a number after the colon is a port. */
const USER = String.raw`(?:[^\s/@"]*:(?!\d+(?:/|$)|//)[^\s"]*|[^\s/"]*)@(?!sha256:)`;
const IN_URL = new RegExp(`(?<=://)${USER}`, "g");
const IN_REFERENCE = new RegExp(`^(?:\\w*:?//|\\w+:/)?${USER}`);

export const maskPasswords = (text: string): string => text.replace(IN_URL, "***@");

/** For a URL or an image's reference. Checks that are added to it do not run on a value with a password. */
export function withoutPassword(remedy: string): z.ZodString {
  return z.string().refine((text) => !IN_REFERENCE.test(text.trim()), {
    message: `This holds a user name or a password, which Terraform would store and print. Take it out. ${remedy}`,
    params: { structural: true, whole: true, isSecret: true },
    abort: true,
  });
}
