import { isIP } from "node:net";
import * as ipaddr from "ipaddr.js";
function isExempt({ hostname, port, protocol }: URL, entry: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (entry === "*" || entry === host) return true;
  if (ipaddr.isValidCIDR(entry)) {
    const [range, address] = [ipaddr.parseCIDR(entry), isIP(host) ? ipaddr.parse(host) : undefined];
    return address?.kind() === range[0].kind() && address.match(range);
  }
  const [, dot, domain, only] = /^(\*?\.)?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  const isPort = only === undefined || only === (port || (protocol === "http:" ? "80" : "443"));
  return isPort && (host.endsWith(`.${domain}`) || (!dot && hostname === domain));
}

/** The proxy that kubectl takes from the environment for this server. Its NO_PROXY knows ranges, which clusters often need. */
export function proxyFor(server: string): string | undefined {
  const variable = (name: string): string => process.env[name] || process.env[name.toLowerCase()] || "";
  const url = new URL(server);
  const proxy = variable(url.protocol === "http:" ? "HTTP_PROXY" : "HTTPS_PROXY");
  const exempt = ["localhost", "127.0.0.0/8", "::1", ...variable("NO_PROXY").toLowerCase().split(",")];
  if (!proxy || exempt.some((entry) => entry.trim() && isExempt(url, entry.trim()))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
