import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { withRig } from "../../harness/rig";
import { objectsOf, synth } from "../support/check";
import { EVERY_KEY, EXISTING } from "../support/configs";
import { describeWith } from "../support/sandbox";

describeWith(["CERT_MANAGER_SCHEMAS"], "cert-manager's own CRDs", () => {
  // Strict validation refuses a field that the CRDs do not have. Helm would let it be pruned.
  test("take every kind of issuer and certificate, and refuse an unknown field", () =>
    withRig({}, async (rig) => {
      const folder = process.env.CERT_MANAGER_SCHEMAS;
      await rig.deploy({
        ...EXISTING,
        certManager: { installer: "none" },
        namespaces: { shop: {}, tools: {}, "cert-manager": {} },
      });
      await rig.kubectl("create", "-f", `${folder}/${readdirSync(folder).sort().at(-1)}/crds`);
      await rig.kubectl("wait", "crd", "--all", "--for=condition=Established");
      const validate = (items) =>
        rig.kubectl(
          "create",
          "--dry-run=server",
          "--validate=strict",
          "-o=name",
          "-f",
          rig.sandbox.workspace.write("objects.json", { apiVersion: "v1", kind: "List", items }),
        );

      const objects = Object.values<{ spec: object }>(objectsOf(synth(parse(readFileSync(EVERY_KEY, "utf8")))));
      expect((await validate(objects)).trim().split("\n")).toHaveLength(10);
      await expect(validate([{ ...objects[0], spec: { ...objects[0].spec, typo: 1 } }])).rejects.toThrow("typo");
    }));
});
