const QUANTITY = /^\+?(\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(?:([KMGTPE]i)|([numkMGTPE])|[eE]([-+]?\d{1,2}))?$/;
const BINARY = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const DECIMAL = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

export type Quantity = string | number;

/** In cores, bytes or pieces. Nothing for a token or malformed text, so that rules skip those. */
export function parseQuantity(quantity: Quantity | null | undefined): number | undefined {
  const [, digits, binary, decimal, exponent] = QUANTITY.exec(String(quantity)) ?? [];
  if (digits === undefined) return undefined;
  if (binary) return Number(digits) * 1024 ** BINARY.indexOf(binary);
  return Number(`${digits}e${exponent ?? 3 * (DECIMAL.indexOf(decimal ?? "") - 3)}`);
}

/** The spelling that the API server answers with. Any other would show as a change in every plan. */
export function canonicalQuantity(quantity: Quantity): string {
  const amount = parseQuantity(quantity);
  if (amount === undefined) return String(quantity);
  if (amount === 0) return "0";
  const binary = String(quantity).endsWith("i") && Number.isInteger(amount) && amount >= 1024;
  const [base, suffixes] = binary ? [1024n, BINARY] : [1000n, DECIMAL.slice(2)];
  // The API server rounds resource amounts up to a thousandth.
  let scaled = BigInt(binary ? amount : Math.ceil(Number((amount * 1000).toPrecision(15))));
  let step = 0;
  for (; scaled % base === 0n && step < suffixes.length - 1; step++) scaled /= base;
  return `${scaled}${suffixes[step]}`;
}

export function formatAmount(resource: string, amount: number): string {
  if (resource.endsWith("cpu")) return `${Math.round(amount * 1000)}m`;
  return /memory|storage/.test(resource) ? `${Math.floor(amount / 2 ** 20)}Mi` : String(amount);
}
