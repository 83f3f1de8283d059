import { machineSize } from "./machine-sizes";

// What a machine type's name tells. Anything else about it is unknown, and rules skip it.
const GIB = 2 ** 30;
const MIB = 2 ** 20;

const ARM_FAMILIES = ["t2a", "c4a", "n4a", "a4x"];
const GPU_FAMILIES = ["a2", "a3", "a4", "a4x", "g2", "g4"];
const HYPERDISK_ONLY = ["c4", "c4a", "c4d", "n4", "n4a", "n4d", "a4", "a4x", "g4"];
const PERSISTENT_DISK_ONLY = ["e2", "n1", "n2", "n2d", "t2a", "t2d", "c2", "c2d"];
const NO_STANDARD_DISK = ["c3", "c3d", "g2"];
const GENERAL_FAMILIES = [...PERSISTENT_DISK_ONLY, "c3", "c3d", "c4", "c4a", "c4d", "n4", "n4a", "n4d"];

/** These can encrypt their memory with AMD SEV, which is what GKE uses unless it is told another way. */
export const CONFIDENTIAL_FAMILIES = ["n2d", "c2d", "c3d", "c4d"];
export const CONFIDENTIAL_MACHINE = "n2d-standard-2";

/** How many local SSDs can be attached. Other general families have none, or come with theirs. */
export const LOCAL_SSD_COUNTS: Readonly<Partial<Record<string, readonly number[]>>> = {
  n1: [1, 2, 3, 4, 5, 6, 7, 8, 16, 24],
  n2: [1, 2, 4, 8, 16, 24],
  n2d: [1, 2, 4, 8, 16, 24],
  c2: [1, 2, 4, 8],
  c2d: [1, 2, 4, 8],
};

const SHARED_CORE = /^(e2-(custom-)?(micro|small|medium)\b|[fg]1-)/;
const SHARED_CORE_CPU = 0.94;

/**
 * Matches what a pool's nodes cannot gain or lose in place: an Arm processor, or the GPUs or local SSD that come with
 * the machine type. Terraform reads it too, so it keeps to what RE2 and JavaScript share.
 */
export const FIXED_HARDWARE = `^(?:${GPU_FAMILIES.join("|")}|z3)-.*|^.*-lssd$|^(?:${ARM_FAMILIES.join("|")})-`;

export interface Machine {
  readonly family: string;
  /** Unknown for a family that is not listed here. */
  readonly arch?: "amd64" | "arm64";
  readonly hasGpu: boolean;

  /** The boot disks that it takes, the default first. Unknown for most families. */
  readonly diskTypes?: readonly string[];
}

function diskTypesOf(family: string): string[] | undefined {
  if (HYPERDISK_ONLY.includes(family)) return ["hyperdisk-balanced"];
  if (NO_STANDARD_DISK.includes(family)) return ["pd-balanced", "pd-ssd", "hyperdisk-balanced"];
  return PERSISTENT_DISK_ONLY.includes(family) ? ["pd-balanced", "pd-ssd", "pd-standard"] : undefined;
}

export function machineOf(machineType: string): Machine {
  const family = machineType.startsWith("custom-") ? "n1" : (machineType.split("-")[0] ?? "");
  const listed = GENERAL_FAMILIES.includes(family) || GPU_FAMILIES.includes(family);
  return {
    family,
    arch: ARM_FAMILIES.includes(family) ? "arm64" : listed ? "amd64" : undefined,
    hasGpu: GPU_FAMILIES.includes(family),

    diskTypes: diskTypesOf(family),
  };
}

export const cpusOf = (machineType: string): number | undefined => machineSize(machineType)?.cpus;
export const isSharedCore = (machineType: string): boolean => SHARED_CORE.test(machineType);

/** The sum of `rate` times the part of `amount` in each band, given as [width, rate]. */
function banded(amount: number, bands: readonly [number, number][]): number {
  let [rest, total] = [amount, 0];
  for (const [width, rate] of bands) {
    total += Math.min(rest, width) * rate;
    rest -= Math.min(rest, width);
  }
  return total;
}

function allocatableMemory(memory: number, maxPods: number): number {
  // prettier-ignore
  const bySize = banded(memory, [[4 * GIB, 0.25], [4 * GIB, 0.2], [8 * GIB, 0.1], [112 * GIB, 0.06], [Infinity, 0.02]]);
  const byPods = (15 * maxPods + 500) * MIB;
  const evictionThreshold = 100 * MIB;
  return Math.floor((memory - Math.min(bySize, byPods) - evictionThreshold) / MIB) * MIB;
}

/** The most that GKE leaves to pods on one node. Pools from before 1.37 reserve more on large machines. */
export function allocatableOf(machineType: string, maxPods: number): { cpu?: number; memory?: number } {
  const size = machineSize(machineType);
  if (!size) return {};
  const memory = Math.max(0, allocatableMemory(size.gib * GIB, maxPods));
  if (isSharedCore(machineType)) return { cpu: SHARED_CORE_CPU, memory };
  // prettier-ignore
  const reserved = Math.min(1, banded(size.cpus, [[1, 0.06], [1, 0.01], [2, 0.005], [Infinity, 0.0025]]));
  return { cpu: Math.round((size.cpus - reserved) * 1000) / 1000, memory };
}
