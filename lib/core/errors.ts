/** A failure that the user can act on. Commands print its message, with no stack trace. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return (error as Partial<Error> | undefined)?.message ?? String(error);
}
