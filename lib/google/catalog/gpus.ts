// Which GPUs go with which machines.
import { machineSize } from "./machine-sizes";

/** Those that can be attached to an N1: for each count, the most CPUs that the machine may have. */
export const ATTACHABLE_GPUS: Readonly<Partial<Record<string, Readonly<Record<number, number>>>>> = {
  "nvidia-tesla-t4": { 1: 48, 2: 48, 4: 96 },
  "nvidia-tesla-p4": { 1: 24, 2: 48, 4: 96 },
  "nvidia-tesla-p100": { 1: 16, 2: 32, 4: 96 },
  "nvidia-tesla-v100": { 1: 12, 2: 24, 4: 48, 8: 96 },
};

/** By the start of the machine's name. The first match counts. */
const BUILT_IN = {
  "a2-ultragpu-": "nvidia-a100-80gb",
  "a2-": "nvidia-tesla-a100",
  "a3-megagpu-": "nvidia-h100-mega-80gb",
  "a3-ultragpu-": "nvidia-h200-141gb",
  "a3-": "nvidia-h100-80gb",
  "a4-": "nvidia-b200",
  "a4x-maxgpu-": "nvidia-gb300",
  "a4x-": "nvidia-gb200",
  "g2-": "nvidia-l4",
  "g4-": "nvidia-rtx-pro-6000",
};

export interface Gpus {
  readonly type: string;
  readonly count: number;
}

/** A virtual workstation's GPU is the same card under another licence. */
export const cardOf = (type: string): string => type.replace(/-vws$/, "");

/** The GPUs that come with a machine type. A part of a GPU counts as one. */
export function builtInGpus(machineType: string): Gpus | undefined {
  const type = Object.entries(BUILT_IN).find(([start]) => machineType.startsWith(start))?.[1];
  const cpus = machineSize(machineType)?.cpus;
  if (!type || !cpus) return undefined;
  const bySize = machineType.startsWith("g2-") ? (cpus % 24 === 0 ? cpus / 12 : 1) : Math.ceil(cpus / 48);
  return { type, count: Number(/-(\d+)g\b/.exec(machineType)?.[1] ?? bySize) };
}

/** The start of the names of the machines that come with this GPU. */
export const machinesWith = (type: string): string | undefined =>
  Object.entries(BUILT_IN)
    .find(([, each]) => each === cardOf(type))?.[0]
    .slice(0, -1);
