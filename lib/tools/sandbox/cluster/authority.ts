import { KeyObject, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 86_400_000;

export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

type Keys = webcrypto.CryptoKeyPair;

const newKeys = (): Promise<Keys> => webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);

function toPem(certificate: x509.X509Certificate, keys: Keys): KeyPair {
  const key = KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" }).toString();
  return { cert: `${certificate.toString("pem")}\n`, key };
}

const validity = (): { notBefore: Date; notAfter: Date } => ({
  notBefore: new Date(Date.now() - DAY_MS),
  notAfter: new Date(Date.now() + 30 * DAY_MS),
});

/** A certificate authority that lives for one run. */
export class Authority {
  static async create(commonName: string): Promise<Authority> {
    const keys = await newKeys();
    const { keyCertSign, digitalSignature } = x509.KeyUsageFlags;
    const extensions = [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(keyCertSign | digitalSignature, true),
    ];
    const params = { name: `CN=${commonName}`, keys, signingAlgorithm: ALGORITHM, extensions, ...validity() };
    return new Authority(await x509.X509CertificateGenerator.createSelfSigned(params), keys);
  }

  readonly pem: KeyPair;

  private constructor(
    private readonly certificate: x509.X509Certificate,
    private readonly keys: Keys,
  ) {
    this.pem = toPem(certificate, keys);
  }

  /** For a client, and with `hosts` for a server too. */
  async issue(subject: string, hosts: readonly string[] = []): Promise<KeyPair> {
    const keys = await newKeys();
    const { clientAuth, serverAuth } = x509.ExtendedKeyUsage;
    const names = hosts.map((value) => ({ type: isIP(value) ? "ip" : "dns", value }) as const);
    const certificate = await x509.X509CertificateGenerator.create({
      subject,
      issuer: this.certificate.subject,
      publicKey: keys.publicKey,
      signingKey: this.keys.privateKey,
      signingAlgorithm: ALGORITHM,
      extensions: [
        new x509.ExtendedKeyUsageExtension(hosts.length > 0 ? [serverAuth, clientAuth] : [clientAuth]),
        ...(hosts.length > 0 ? [new x509.SubjectAlternativeNameExtension(names)] : []),
      ],
      ...validity(),
    });
    return toPem(certificate, keys);
  }
}
