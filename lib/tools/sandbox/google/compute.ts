import { overlaps, parseCidr } from "../../../google/network/cidr";
import { type Call, GoogleError, type Json, relativeName, requireService, type Route, type Store } from "./api";
import { policyRoutes } from "./policies";

const LINK = "https://www.googleapis.com/compute/v1/";
const COLLECTION = "projects/ID/(?:global/(?:networks|routes)|regions/ID/(?:subnetworks|routers))";

/** What Google fills in where a request is silent. */
const DEFAULTS: Readonly<Record<string, Json>> = {
  networks: {
    routingConfig: { routingMode: "REGIONAL" },
    networkFirewallPolicyEnforcementOrder: "AFTER_CLASSIC_FIREWALL",
  },
  subnetworks: { purpose: "PRIVATE", stackType: "IPV4_ONLY", fingerprint: "AA==" },
};

export interface Subnet {
  readonly ipCidrRange: string;
  readonly privateIpGoogleAccess?: boolean;
  readonly secondaryIpRanges?: readonly { readonly rangeName: string; readonly ipCidrRange: string }[];
}

function checkRanges({ ipCidrRange, secondaryIpRanges = [] }: Subnet): void {
  const ranges = [ipCidrRange, ...secondaryIpRanges.map((range) => range.ipCidrRange)].map(parseCidr);
  const clash = ranges.some((a, i) => !a || ranges.slice(0, i).some((b) => b && overlaps(a, b)));
  if (clash) throw new GoogleError(400, "The subnet's ranges are malformed, or overlap");
}

export function compute(store: Store): Route[] {
  const done = (name: string): Json => ({
    name: "operation-done",
    status: "DONE",
    targetLink: LINK + name,
    id: "1",
    targetId: "1",
  });

  function create({ parts: [collection], body }: Call): Json {
    requireService(store, collection, "compute");
    const name = `${collection}/${String(body.name)}`;
    const network = body.network === undefined ? undefined : relativeName(body.network);
    if (network) store.require(network);
    if (collection.endsWith("subnetworks")) checkRanges(body as unknown as Subnet);
    const links = {
      selfLink: LINK + name,
      network: network && LINK + network,
      region: /\/regions\//.test(name) ? LINK + collection.replace(/\/\w+$/, "") : undefined,
    };
    store.create(name, { ...DEFAULTS[collection.split("/").at(-1) ?? ""], ...body, ...links, id: "1" });
    return done(name);
  }

  function update({ parts: [name], body }: Call): Json {
    Object.assign(store.get(name), body);
    return done(name);
  }

  function remove({ parts: [name] }: Call): Json {
    const uses = (other: string): boolean => other !== name && JSON.stringify(store.get(other)).includes(`${name}"`);
    const user = store.names().find(uses);
    if (user) throw new GoogleError(400, `${name} is being used by ${user}`);
    store.delete(name);
    return done(name);
  }

  return [
    [`POST (${COLLECTION})`, create],
    ...policyRoutes(store, "projects/ID/regions/ID/subnetworks/ID"),
    [`GET (${COLLECTION}/ID)`, ({ parts: [name] }) => store.get(name)],
    [`PATCH (${COLLECTION}/ID)`, update],
    [`POST (${COLLECTION}/ID)/(?:expandIpCidrRange|setPrivateIpGoogleAccess)`, update],
    [`DELETE (${COLLECTION}/ID)`, remove],
    ["GET projects/(ID)", ({ parts: [name] }) => ({ name })],
    ["GET projects/ID/(?:global|regions/ID)/operations/ID", () => done("")],
  ];
}
