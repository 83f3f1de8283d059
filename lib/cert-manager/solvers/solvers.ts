import * as z from "zod";
import { type Unknown, UNKNOWN, type View } from "../../core/findings/view";
import { exactlyOne, named, optional } from "../../core/schema/building-blocks";
import { type Chosen, chosenKind } from "../../core/schema/kinds";
import { asSet, holdsToken, isToken, mapStrings, mapValues } from "../../core/terraform/tokens";
import { labels } from "../../kubernetes/schema";
import { duration } from "../duration";
import type { IIssuer } from "../interfaces";
import { dnsName, dnsZone } from "../names";
import type { AcmeOptions, SolverFields } from "../props";
import { cloudDnsSolver } from "./cloud-dns";
import { dns01Solver } from "./dns01";
import { http01Solver } from "./http01";
import type { SolverKind } from "./kind";

type KindKey = Exclude<keyof SolverFields, "dnsZones" | "dnsNames" | "matchLabels" | "waitInsteadOfSelfCheck">;

const SOLVER_KINDS: { readonly [K in KindKey]: SolverKind<NonNullable<SolverFields[K]>> } = {
  cloudDns: cloudDnsSolver,
  dns01: dns01Solver,
  http01: http01Solver,
};

export const solverOptions = named(
  "Solver",
  exactlyOne(
    z.strictObject({
      ...mapValues<{ schema: z.ZodType }, z.ZodType>(SOLVER_KINDS, ({ schema }) => schema),
      dnsZones: optional(z.array(dnsZone), "Uses the solver for these domains and the names under them.", "every name"),
      dnsNames: optional(z.array(dnsName), "Uses the solver for exactly these names.", "every name"),
      matchLabels: optional(
        labels,
        "Uses the solver for the certificates that have these `labels`.",
        "every certificate",
      ),
      waitInsteadOfSelfCheck: optional(
        duration("0s"),
        "Waits this long, and does not first check the answer itself. For a cluster that cannot see its own public names.",
      ),
    }),
    Object.keys(SOLVER_KINDS),
  ),
);

export const solverKindOf = (solver: SolverFields): Chosen<SolverKind<unknown>> =>
  chosenKind<SolverKind<unknown>>(SOLVER_KINDS, solver);

export const answersOverHttp = (solver: SolverFields): boolean => solverKindOf(solver).kind.challenge === "http01";

const plain = (name: string): string => (isToken(name) ? name : name.toLowerCase().replace(/\.$/, ""));

/** Whether the solver's selector lets it prove the name. As in cert-manager, a name must pass both of its lists. */
function covers({ dnsZones = [], dnsNames = [] }: SolverFields, name: string): boolean {
  if (holdsToken([dnsZones, dnsNames])) return true;
  const inZone = dnsZones.some((zone) => `.${plain(name)}`.endsWith(`.${plain(zone)}`));
  return (inZone || dnsZones.length === 0) && (dnsNames.map(plain).includes(plain(name)) || dnsNames.length === 0);
}

/** The solvers that cert-manager may choose for a name of a certificate with these labels. */
export function solversFor(
  acme: AcmeOptions | undefined,
  name: string | Unknown,
  labels: View<Readonly<Record<string, string>>> = {},
): SolverFields[] {
  const hasLabels = ({ matchLabels = {} }: SolverFields): boolean =>
    labels === UNKNOWN ||
    holdsToken(matchLabels) ||
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value || labels[key] === UNKNOWN);
  return (acme?.solvers ?? []).filter((solver) => hasLabels(solver) && (name === UNKNOWN || covers(solver, name)));
}

export function solverSpec(solver: SolverFields, issuer: IIssuer): object {
  const { dnsZones, dnsNames, matchLabels, waitInsteadOfSelfCheck } = solver;
  const { kind, options } = solverKindOf(solver);
  const list = (names?: readonly string[]): string[] | undefined =>
    !names?.length ? undefined : issuer.settings.asFound ? [...names] : asSet(mapStrings(names, plain));
  const selector = (dnsZones ?? dnsNames ?? matchLabels) && {
    dnsZones: list(dnsZones),
    dnsNames: list(dnsNames),
    matchLabels,
  };
  return {
    selector,
    waitInsteadOfSelfCheck,
    [kind.challenge]: isAsWritten(solver, issuer) ? options : kind.spec(options, issuer),
  };
}

/** Only a solver in cert-manager's own fields can be. Our shorter keys always get our help. */
export const isAsWritten = ({ dns01, http01 }: SolverFields, { settings }: IIssuer): boolean =>
  settings.asFound === true && (dns01 ?? http01?.ingress ?? http01?.gatewayHTTPRoute) !== undefined;
