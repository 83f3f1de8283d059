import type { Construct } from "constructs";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known, UNKNOWN } from "../../../core/findings/view";
import { count, defaulted, keyOf, matching, named, onChange, optional } from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { holdsToken, translate } from "../../../core/terraform/tokens";
import { builtInGpus, cardOf } from "../../catalog/gpus";
import { machineSize } from "../../catalog/machine-sizes";
import { GPU_RESOURCE, hasGpu } from "../../catalog/node-facts";
import { gpuObjection, offerFindings } from "../../catalog/rules";
import type { NodePoolSettings } from "../../props";
import type { PoolSetting } from "../setting";

const DRIVERS = { default: "DEFAULT", latest: "LATEST", none: "INSTALLATION_DISABLED" };
const STRATEGIES = { "time-sharing": "TIME_SHARING", mps: "MPS" };
/** These cannot be cut into partitions. */
const UNPARTITIONED = /^nvidia-(l4|tesla-(t4|p4|p100|v100))\b/;

const sharing = z.strictObject({
  strategy: defaulted(
    keyOf(STRATEGIES),
    "Whether containers take turns, or run together through NVIDIA's MPS.",
    "time-sharing",
  ),
  clients: count(2, 48).describe("How many containers may share one GPU."),
});

const gpu = z.strictObject({
  type: matching(/^[a-z][-a-z0-9]+$/, "a GPU type such as nvidia-l4").describe("The kind of GPU, such as nvidia-l4."),
  count: defaulted(count(1, 16), "How many each node has.", 1),
  driver: defaulted(keyOf(DRIVERS), "The NVIDIA driver that GKE installs. With `none` you install one.", "default"),
  sharing: optional(named("GpuSharingOptions", sharing), "Lets several containers use each GPU."),
  partition: optional(
    matching(/^[1-7]g\.\d+gb(\+\w+)?$/, "a size such as 1g.5gb"),
    "Cuts each GPU into instances of this size, such as 1g.5gb.",
  ),
});

const SLICES_IN_A_GPU = 7;

/** How many GPUs a node offers to pods. Each share of each partition counts as one. */
export function offeredGpus(count: number, clients: number = 1, partition?: string): number {
  return count * clients * (partition ? Math.floor(SLICES_IN_A_GPU / parseInt(partition, 10)) : 1);
}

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
      optional(named("GpuOptions", gpu), "Attaches GPUs to each node."),
      "GPU pools also get new nodes when the cluster gets its first pool without GPUs.",
    ),
  },

  attributes: { "node_config.guest_accelerator": "gpu" },

  terraform({ gpu }) {
    if (!gpu) return {};
    const { type, count, driver, sharing, partition: gpuPartitionSize } = gpu;
    const gpuDriverInstallationConfig = { gpuDriverVersion: translate(DRIVERS, driver) };
    const gpuSharingConfig = sharing && {
      gpuSharingStrategy: translate(STRATEGIES, sharing.strategy),
      maxSharedClientsPerGpu: sharing.clients,
    };
    return {
      nodeConfig: {
        guestAccelerator: [{ type, count, gpuDriverInstallationConfig, gpuSharingConfig, gpuPartitionSize }],
      },
    };
  },

  nodes({ machineType, gpu }) {
    const builtIn = builtInGpus(machineType)?.count;
    if (!gpu) return { allocatable: { [GPU_RESOURCE]: builtIn ?? (machineSize(machineType) && 0) } };
    const offered = holdsToken(gpu) ? undefined : offeredGpus(gpu.count, gpu.sharing?.clients, gpu.partition);
    return { allocatable: { [GPU_RESOURCE]: offered } };
  },

  // GKE taints a GPU pool if it is created beside a pool without GPUs, and never looks again.
  nodeKind: (pool, besidePlainPool) => (poolHasGpu(pool) && besidePlainPool ? " with the GPU taint" : ""),

  *rules({ machineType, gpu }, { location }) {
    const type = known(gpu?.type);
    if (gpu?.partition && type && UNPARTITIONED.test(type)) {
      yield finding(
        "machine-mismatch",
        ["gpu", "partition"],
        `${type} cannot be partitioned. Write \`sharing\` instead.`,
      );
    }
    const count = known(gpu?.count);
    if (!type || !count || machineType === UNKNOWN) return;
    const objection = gpuObjection(machineType, { type, count });
    if (objection) yield finding("machine-mismatch", ["gpu"], objection);
    else if (!builtInGpus(machineType)) yield* offerFindings(["gpu", "type"], cardOf(type), known(location));
  },
};
