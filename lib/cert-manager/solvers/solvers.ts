import * as z from "zod";
import { exactlyOne, named, optional } from "../../core/schema/building-blocks";
import { type Chosen, chosenKind } from "../../core/schema/kinds";
import { asSet, holdsToken, isToken, mapStrings, mapValues } from "../../core/terraform/tokens";
import type { IIssuer } from "../interfaces";
import { dnsName, dnsZone } from "../names";
import type { SolverFields } from "../props";
import { cloudDnsSolver } from "./cloud-dns";
import { http01Solver } from "./http01";
import type { SolverKind } from "./kind";

type KindKey = Exclude<keyof SolverFields, "dnsZones" | "dnsNames">;

const SOLVER_KINDS: { readonly [K in KindKey]: SolverKind<NonNullable<SolverFields[K]>> } = {
  cloudDns: cloudDnsSolver,
  http01: http01Solver,
};

export const solverOptions = named(
  "Solver",
  exactlyOne(
    z.strictObject({
      ...mapValues<{ schema: z.ZodType }, z.ZodType>(SOLVER_KINDS, ({ schema }) => schema),
      dnsZones: optional(z.array(dnsZone), "Uses the solver for these domains and the names under them.", "every name"),
      dnsNames: optional(z.array(dnsName), "Uses the solver for exactly these names.", "every name"),
    }),
    Object.keys(SOLVER_KINDS),
  ),
);

export const solverKindOf = (solver: SolverFields): Chosen<SolverKind<unknown>> =>
  chosenKind<SolverKind<unknown>>(SOLVER_KINDS, solver);

export const answersOverHttp = (solver: SolverFields): boolean => solverKindOf(solver).kind.challenge === "http01";

const plain = (name: string): string => (isToken(name) ? name : name.toLowerCase().replace(/\.$/, ""));

/** Whether the solver's selector lets it prove the name. As in cert-manager, a name must pass both of its lists. */
export function covers({ dnsZones = [], dnsNames = [] }: SolverFields, name: string): boolean {
  if (holdsToken([dnsZones, dnsNames])) return true;
  const inZone = dnsZones.some((zone) => `.${plain(name)}`.endsWith(`.${plain(zone)}`));
  return (inZone || dnsZones.length === 0) && (dnsNames.map(plain).includes(plain(name)) || dnsNames.length === 0);
}

export function solverSpec(solver: SolverFields, issuer: IIssuer): object {
  const { dnsZones, dnsNames } = solver;
  const { kind, options } = solverKindOf(solver);
  const list = (names?: readonly string[]): string[] | undefined =>
    names?.length ? asSet(mapStrings(names, plain)) : undefined;
  const selector = (dnsZones ?? dnsNames) && { dnsZones: list(dnsZones), dnsNames: list(dnsNames) };
  return { selector, [kind.challenge]: kind.spec(options, issuer) };
}
