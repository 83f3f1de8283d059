import fc from "fast-check";
import { TerraformStack, TerraformVariable, Fn, Token } from "cdktf";
import { withRig } from "../../harness/rig";
import { CustomObjects, KubeconfigCluster, Namespace } from "../../lib";
import { KubeClient } from "../../lib/tools/kube-api/client";
import { EXISTING, internalCertificate, KUBECONFIG, PRIVATE_CA } from "../support/configs";
import { getJson, namesOf, summarize, useRig } from "../support/sandbox";

describe.each(["terraform", "tofu"])("team namespaces on %s", (engine) => {
  const the = useRig({ engine });
  const team = (name) => ({
    podSecurity: "restricted",
    serviceAccounts: { api: {} },
    access: { edit: [`user:system:serviceaccount:${name}:api`] },
  });
  const config = {
    ...EXISTING,
    certManager: { installer: "none" },
    namespaces: { shop: team("shop"), bank: team("bank") },
  };
  const asShop = async () => {
    const { server, authority } = the.rig.cluster.controlPlane;
    const token = (await the.rig.kubectl("create", "token", "api", "-n", "shop")).trim();
    return new KubeClient(server, { ca: authority.pem.cert, headers: { authorization: `Bearer ${token}` } });
  };

  test("a team's account reads its own namespace and not another's", async () => {
    await the.rig.deploy(config);
    const shop = await asShop();
    expect(await shop.list("/api/v1/namespaces/shop/secrets")).toEqual([]);
    await expect(shop.list("/api/v1/namespaces/bank/secrets")).rejects.toMatchObject({ status: 403 });
  });

  test("Pod Security refuses a privileged pod", async () => {
    const pod = {
      metadata: { name: "root" },
      spec: { containers: [{ name: "root", image: "none", securityContext: { privileged: true } }] },
    };
    await expect((await asShop()).request("POST", "/api/v1/namespaces/shop/pods", pod)).rejects.toThrow(
      'violates PodSecurity "restricted',
    );
  });

  test.each([
    ["dropping one", { shop: team("shop") }, "bank"],
    ["renaming one", { shop: team("shop"), bank2: team("bank") }, "bank"],
    ["dropping all", {}, "(bank|shop)"],
  ])("%s stops at plan", async (_, namespaces, named) => {
    const output = await (await the.rig.load({ ...config, namespaces })).failure("plan");
    expect(output).toMatch(
      new RegExp(`to_delete_a_namespace_first_deploy_it_with_deletionProtection_false_namespaces_${named}_`),
    );
  });

  test("one may be dropped once it was deployed without protection, and the other stays guarded", async () => {
    await the.rig.deploy({
      ...config,
      namespaces: { ...config.namespaces, bank: { ...team("bank"), deletionProtection: false } },
    });
    expect(await the.rig.plan()).toEqual([]);
    await the.rig.deploy({ ...config, namespaces: { shop: team("shop") } });
    expect(await namesOf(the.rig, "namespaces")).not.toContain("bank");
    expect(await the.rig.failure("destroy", "-auto-approve")).toContain("deletionProtection_false_namespaces_shop_");
  });
});

describe("text", () => {
  const tricky = [
    "${",
    "%{",
    "{{",
    "}}",
    "}",
    "$${",
    "%%{",
    "$",
    "%",
    '"',
    "'",
    "\\",
    "\\n",
    "\n",
    "\r\n",
    "\t",
    " ",
    "\n---\n",
    ": ",
    " #",
    "<no value>",
    "é",
    "日本",
    "🙂",
    "\u2028",
    "null",
    "true",
    "1e3",
    "0x1F",
    "${var.x}",
    "{{ .Values }}",
  ];
  const markers = ["${TfToken[TOKEN.1]}", "#{TfToken[TOKEN.2]}", "&{TfToken[TOKEN.3]}", "-1.8881545897087626e+289"];
  const texts = (pieces, seed) => {
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "grapheme", maxLength: 3 })), {
      maxLength: 6,
    });
    const all = [...pieces, ...fc.sample(text, { numRuns: 200, seed }).map((parts) => parts.join(""))];
    return Object.fromEntries(all.map((value, index) => [`Example.com/Key.${index}_x`, value]));
  };
  const normalized = (map) =>
    Object.fromEntries(Object.entries<string>(map).map(([key, value]) => [key, value.normalize()]));

  test("from a file reaches the cluster byte for byte", () =>
    withRig({}, async (rig) => {
      const podAnnotations = texts([...tricky, ...markers, "String Map Token Value"], 1);
      const annotations = normalized({ ...podAnnotations, controls: "\ufeff\u007f\u0085\u0001" });
      const labels = { "example.com/Team_Name.x": "Shop.A_b" };
      await rig.deploy({
        ...EXISTING,
        namespaces: { shop: { labels, annotations } },
        certManager: { values: { podAnnotations } },
      });

      const { metadata } = await getJson(rig, "namespace/shop");
      expect(metadata.annotations).toEqual(annotations);
      expect(metadata.labels).toMatchObject(labels);
      expect(
        (await getJson(rig, "deployment/cert-manager", "-n", "cert-manager")).spec.template.metadata.annotations,
      ).toEqual(podAnnotations);
      expect(await rig.plan()).toEqual([]);
    }));

  test("from TypeScript does too, while its tokens resolve", () =>
    withRig({}, async (rig) => {
      const data = Object.fromEntries(
        Object.values(texts([...tricky, "e\u0301"], 2)).map((value, index) => [`Key.${index}`, value]),
      );
      const secret = 'a "quoted" ${x} \\ line\nbreak';
      await rig.deploy((app) => {
        const stack = new TerraformStack(app, "text");
        const text = new TerraformVariable(stack, "text", { type: "string", default: secret }).stringValue;
        const number = new TerraformVariable(stack, "number", { type: "number", default: 7 }).numberValue;
        const cluster = new KubeconfigCluster(stack, "cluster", KUBECONFIG);
        const mixed = { whole: text, number: `${number}`, mixed: `$${text}%{ ${number} }`, call: Fn.upper(text) };
        const shop = new Namespace(stack, "shop", { cluster, name: "shop", annotations: mixed });
        const configMap = (name, data) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name }, data });
        const objects = [
          configMap("plain", data),
          configMap("mixed", mixed),
          configMap("map", Token.asStringMap(Fn.zipmap(["k"], [text]))),
        ];
        new CustomObjects(stack, "objects", { cluster, releaseNamespace: "shop", objects, dependsOn: [shop.resource] });
      });

      const resolved = { whole: secret, number: "7", mixed: `$${secret}%{ 7 }`, call: secret.toUpperCase() };
      const dataOf = async (name) => (await getJson(rig, `configmap/${name}`, "-n", "shop")).data;
      expect(await dataOf("plain")).toEqual(data);
      expect(await dataOf("mixed")).toEqual(resolved);
      expect(await dataOf("map")).toEqual({ k: secret });
      expect((await getJson(rig, "namespace/shop")).metadata.annotations).toEqual(resolved);
    }));
});

describe("1,000 certificates in one namespace", () => {
  const the = useRig({ chart: process.env.CERT_MANAGER_CHART });
  const certificates = Object.fromEntries(
    Array.from({ length: 1000 }, (_, index) => [`site-${index}`, internalCertificate(`site-${index}`)]),
  );
  const config = { ...EXISTING, namespaces: { shop: {} }, issuers: PRIVATE_CA, certificates };
  const versions = async () =>
    (await getJson(the.rig, "certificates", "-n", "shop")).items.map(
      ({ metadata }) => `${metadata.name} ${metadata.uid} ${metadata.resourceVersion}`,
    );

  test("deploy", async () => {
    await the.rig.deploy(config);
    expect(await versions()).toHaveLength(1000);
    expect(await the.rig.plan()).toEqual([]);
  });

  test("and removing one leaves the others alone", async () => {
    const before = await versions();
    await the.rig.load({ ...config, certificates: { ...certificates, "site-500": undefined } });
    expect(summarize(await the.rig.plan())).toEqual([expect.stringMatching(/^update helm_release/)]);
    await the.rig.apply("plan");
    expect(await versions()).toEqual(before.filter((line) => !line.startsWith("site-500 ")));
  });
});
