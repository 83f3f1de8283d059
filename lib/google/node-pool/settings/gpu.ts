import type { Construct } from "constructs";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known, UNKNOWN } from "../../../core/findings/view";
import { count, defaulted, matching, named, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { machineOf } from "../../catalog/machine-types";
import { GPU_RESOURCE, hasGpu } from "../../catalog/node-facts";
import type { NodePoolSettings } from "../../props";
import type { PoolSetting } from "../setting";

const gpu = z.strictObject({
  type: matching(/^[a-z][-a-z0-9]+$/, "a GPU type such as nvidia-l4").describe("The kind of GPU, such as nvidia-l4."),
  count: defaulted(count(1, 16), "How many each node has.", 1),
});

export const poolHasGpu = ({ machineType, gpu }: NodePoolSettings): boolean =>
  hasGpu({ machineType, gpuType: gpu?.type });

/** GKE taints a GPU pool that it creates beside a plain pool, and so it would taint that pool's successor too. */
export function guardLastPlainPool(cluster: Construct, pools: readonly { readonly hasGpu: boolean }[]): void {
  const refusal = (): string =>
    "Without a pool that has no GPUs, only tainted nodes would be left, and kube-dns could not run. Keep one such pool.";
  new Memory(cluster, "plain-pool", () =>
    pools.some(({ hasGpu }) => !hasGpu) ? { value: "present" } : { value: "absent", refusal: pools[0] && refusal },
  );
}

export const gpuSetting: PoolSetting = {
  keys: {
    gpu: onChange(
      "new nodes",
      optional(named("GpuOptions", gpu), "Attaches GPUs to each node, with GKE's default driver."),
      "GPU pools also get new nodes when the cluster gets its first pool without GPUs.",
    ),
  },

  terraform: ({ gpu }) => ({
    nodeConfig: { guestAccelerator: gpu && [{ ...gpu, gpuDriverInstallationConfig: { gpuDriverVersion: "DEFAULT" } }] },
  }),

  nodes({ machineType, gpu }) {
    // How many come with a GPU machine type is not known here, and neither is a family that is not listed.
    const { arch, hasGpu } = machineOf(machineType);
    return { allocatable: { [GPU_RESOURCE]: gpu ? known(gpu.count) : arch && !hasGpu ? 0 : undefined } };
  },

  // GKE taints a GPU pool if it is created beside a pool without GPUs, and never looks again.
  nodeKind: (pool, besidePlainPool) => (poolHasGpu(pool) && besidePlainPool ? " with the GPU taint" : ""),

  *rules({ machineType, gpu }) {
    if (!gpu || machineType === UNKNOWN || machineOf(machineType).takesGpu) return;
    const message = `${machineType} takes no GPU. Write a machine type of the n1, g2 or a2 family, or remove \`gpu\`.`;
    yield finding("machine-mismatch", ["gpu"], message);
  },
};
