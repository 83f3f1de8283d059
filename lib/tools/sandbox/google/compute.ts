import { digest } from "../../../core/terraform/names";
import { overlaps, parseCidr } from "../../../google/network/cidr";
import { type Call, GoogleError, type Json, relativeName, requireService, type Route, type Store } from "./api";
import { instanceGroupsIn } from "./gke-defaults";
import { policyRoutes } from "./policies";

const LINK = "https://www.googleapis.com/compute/v1/";
const COLLECTION = "projects/ID/(?:global/(?:networks|routes|addresses)|regions/ID/(?:subnetworks|routers|addresses))";

/** What Google fills in where a request is silent. */
const DEFAULTS: Readonly<Record<string, Json>> = {
  networks: {
    routingConfig: { routingMode: "REGIONAL" },
    networkFirewallPolicyEnforcementOrder: "AFTER_CLASSIC_FIREWALL",
  },
  subnetworks: { purpose: "PRIVATE", stackType: "IPV4_ONLY", fingerprint: "AA==" },
  addresses: { addressType: "EXTERNAL", networkTier: "PREMIUM", labelFingerprint: "AA==" },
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

const addressFor = (name: string): string => `203.0.113.${parseInt(digest(name), 16) % 256}`;

function checkNats({ nats = [] }: { nats?: { natIpAllocateOption?: string; natIps?: string[] }[] }): void {
  if (
    nats.some(({ natIpAllocateOption, natIps = [] }) => (natIpAllocateOption === "MANUAL_ONLY") !== natIps.length > 0)
  ) {
    throw new GoogleError(400, "A NAT has addresses of its own exactly if it is MANUAL_ONLY");
  }
}

/** An address that was not reserved in this run is taken on trust. */
function findAddress(store: Store, { parts: [collection], query }: Call): Json {
  const [, field, wanted = ""] = /^(name|address) = "(.*)"$/.exec(query.get("filter") ?? "") ?? [];
  const found = store.list(collection).filter((each) => !field || each[field] === wanted);
  const name = field === "name" ? wanted : `address-${digest(wanted)}`;
  const assumed = {
    name,
    address: field === "name" ? addressFor(name) : wanted,
    selfLink: `${LINK}${collection}/${name}`,
  };
  return { items: found.length > 0 || !field ? found : [assumed] };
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
      address: collection.endsWith("addresses") ? addressFor(name) : undefined,
      network: network && LINK + network,
      region: /\/regions\//.test(name) ? LINK + collection.replace(/\/\w+$/, "") : undefined,
    };
    store.create(name, { ...DEFAULTS[collection.split("/").at(-1) ?? ""], ...body, ...links, id: "1" });
    return done(name);
  }

  function update({ parts: [name], body }: Call): Json {
    checkNats(body);
    // The provider sends this field of its own, and Google ignores it.
    for (const nat of (body.nats ?? []) as Json[]) delete nat.initialNatIps;
    Object.assign(store.get(name), body);
    return done(name);
  }

  function setLabels({ parts: [name], body }: Call): Json {
    store.get(name).labels = body.labels;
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
    [`POST (${COLLECTION}/ID)/setLabels`, setLabels],
    ["GET (projects/ID/regions/ID/addresses)", (call) => findAddress(store, call)],
    [`DELETE (${COLLECTION}/ID)`, remove],
    [
      "GET (projects/ID/zones/ID)/instanceGroupManagers",
      ({ parts: [zone] }) => ({ items: instanceGroupsIn(store, zone) }),
    ],
    [
      "GET (projects/ID/zones/ID)/instanceGroupManagers/(ID)",
      ({ parts: [zone, name] }) =>
        instanceGroupsIn(store, zone).find(({ selfLink }) => String(selfLink).endsWith(`/${name}`)),
    ],
    // A reservation is taken on trust.
    ["GET projects/ID/zones/ID/reservations/(ID)", ({ parts: [name] }) => ({ name })],

    ["GET projects/ID/(?:global|regions/ID)/operations/ID", () => done("")],
  ];
}
