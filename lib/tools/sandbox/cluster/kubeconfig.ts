import type { KeyPair } from "./authority";

const base64 = (text: string): string => Buffer.from(text).toString("base64");

export function kubeconfigFor(
  server: string,
  ca?: string,
  user?: KeyPair | { token: string },
  name: string = "sandbox",
): object {
  const credentials =
    user && "cert" in user
      ? { "client-certificate-data": base64(user.cert), "client-key-data": base64(user.key) }
      : user;
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster: { server, "certificate-authority-data": ca && base64(ca) } }],
    users: [{ name, user: credentials ?? {} }],
  };
}
