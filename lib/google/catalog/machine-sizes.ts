// Every predefined machine type, and the custom shapes. A test holds this to Google's own lists.

export interface MachineSize {
  readonly cpus: number;
  readonly gib: number;
}

/** The numbers that stand for `#` in the name, and the GiB and the CPUs that each unit of that number brings. */
type Series = readonly [numbers: readonly number[], gib: number, cpus?: number];

const N1 = [2, 4, 8, 16, 32, 64, 96];
const N4 = [2, 4, 8, 16, 32, 48, 64, 80];
const C3 = [4, 8, 22, 44, 88, 176];
const C3D = [8, 16, 30, 60, 90, 180, 360];
const C4 = [4, 8, 16, 24, 32, 48, 96, 144, 192, 288];
const C4A = [4, 8, 16, 32, 48, 64, 72];
const C4D = [8, 16, 32, 48, 64, 96, 192, 384];

/** A family's usual series, with the GiB for each CPU of highcpu, standard and highmem. A zero leaves one out. */
function usual(name: string, numbers: readonly number[], ...gib: [number, number, number]): Record<string, Series> {
  const series = ["highcpu", "standard", "highmem"].map<[string, Series]>((kind, index) => [
    name.replace("*", kind),
    [numbers, gib[index] ?? 0],
  ]);
  return Object.fromEntries(series.filter(([, [, each]]) => each > 0));
}

// prettier-ignore
const SERIES: Readonly<Record<string, Series>> = {
  ...usual("e2-*-#", [2, 4, 8, 16, 32], 1, 4, 0), "e2-highmem-#": [[2, 4, 8, 16], 8],
  ...usual("n1-*-#", N1, 0.9, 0, 6.5), "n1-standard-#": [[1, ...N1], 3.75],
  ...usual("n2-*-#", [...N4, 96, 128], 0, 4, 8), "n2-highcpu-#": [[...N4, 96], 1],
  ...usual("n2d-*-#", [...N4, 96, 128, 224], 1, 4, 0), "n2d-highmem-#": [[...N4, 96], 8],
  ...usual("n4-*-#", N4, 2, 4, 8), ...usual("n4d-*-#", [...N4, 96], 2, 4, 8),
  ...usual("n4a-*-#", [1, 2, 4, 8, 16, 32, 48, 64], 2, 4, 8),
  "t2a-standard-#": [[1, 2, 4, 8, 16, 32, 48], 4], "t2d-standard-#": [[1, 2, 4, 8, 16, 32, 48, 60], 4],

  "c2-standard-#": [[4, 8, 16, 30, 60], 4], ...usual("c2d-*-#", [2, 4, 8, 16, 32, 56, 112], 2, 4, 8),
  ...usual("c3-*-#", C3, 2, 4, 8), "c3-standard-#-lssd": [C3, 4], ...usual("c3-*-#-metal", [192], 8 / 3, 4, 8),
  ...usual("c3d-*-#", [4, ...C3D], 59 / 30, 4, 8), ...usual("c3d-*-#-lssd", C3D, 0, 4, 8),
  ...usual("c4-*-#", [2, ...C4], 2, 3.75, 7.75), ...usual("c4-*-#-lssd", C4, 0, 3.75, 7.75),
  ...usual("c4-*-#-metal", [288], 0, 3.75, 7.75), ...usual("c4-*-#-lssd-metal", [288], 0, 3.75, 7.75),
  ...usual("c4a-*-#", [1, 2, ...C4A], 2, 4, 8), ...usual("c4a-*-#-lssd", C4A, 0, 4, 8), "c4a-highmem-#-metal": [[96], 8],
  ...usual("c4d-*-#", [2, 4, ...C4D], 1.875, 3.875, 7.875), ...usual("c4d-*-#-lssd", C4D, 0, 3.875, 7.875),
  ...usual("c4d-*-#-metal", [384], 2, 4, 8), ...usual("c4n-*-#", [2, 4, 8, 16, 24, 48, 96, 192], 2, 3.75, 7.75),
  "h3-standard-#": [[88], 4], ...usual("h4d-*-#", [192], 0, 3.75, 7.75), "h4d-highmem-#-lssd": [[192], 7.75],

  "m1-megamem-#": [[96], 1433.6 / 96], "m1-ultramem-#": [[40, 80, 160], 961 / 40],
  "n1-megamem-#": [[96], 1433.6 / 96], "n1-ultramem-#": [[40, 80, 160], 961 / 40],
  "m2-hypermem-#": [[416], 8832 / 416], "m2-megamem-#": [[416], 5888 / 416], "m2-ultramem-#": [[208, 416], 5888 / 208],
  "m2-ultramemx-#": [[96], 6.25], "m2-ultramem2x-#": [[96], 1250 / 96],
  "m3-megamem-#": [[64, 128], 15.25], "m3-ultramem-#": [[32, 64, 128], 30.5],
  "m4-hypermem-#": [[16, 32, 64], 15.5], "m4-megamem-#": [[28, 56, 112, 224], 93 / 7], "m4-ultramem-#": [[56, 112, 224], 186 / 7],
  "m4n-hypermem-#": [[16, 32, 64], 15.5], "m4n-megamem-#": [[28, 56, 112], 93 / 7], "m4n-ultramem-#": [[56, 112], 186 / 7],
  "x4-megamem-#-metal": [[960, 1440, 1920], 256 / 15],
  "x4-480-#t-metal": [[6, 8], 1024, 0], "x4-960-#t-metal": [[12, 16], 1024, 0],
  "x4-1440-#t-metal": [[24], 1024, 0], "x4-1920-#t-metal": [[32], 1024, 0],
  "z3-highmem-#": [[88, 176], 8], "z3-highmem-#-standardlssd": [[14, 22, 44, 88, 176], 8],
  "z3-highmem-#-highlssd": [[8, 16, 22, 32, 44, 88], 8], "z3-highmem-#-highlssd-metal": [[192], 8],

  "g2-standard-#": [[4, 8, 12, 16, 24, 32, 48, 96], 4], "g4-standard-#": [[6, 12, 24, 48, 96, 192, 384], 3.75],
  "a2-highgpu-#g": [[1, 2, 4, 8], 85, 12], "a2-megagpu-#g": [[16], 85, 6], "a2-ultragpu-#g": [[1, 2, 4, 8], 170, 12],
  "a3-highgpu-#g": [[1, 2, 4, 8], 234, 26], "a3-megagpu-#g": [[8], 234, 26],
  "a3-edgegpu-#g": [[8], 234, 26], "a3-edgegpu-#g-nolssd": [[8], 234, 26],
  "a3-ultragpu-#g": [[8], 369, 28], "a3-ultragpu-#g-nolssd": [[8], 369, 28],
  "a4-highgpu-#g": [[8], 496, 28], "a4x-highgpu-#g": [[4], 221, 35], "a4x-maxgpu-#g-metal": [[4], 240, 36],
  "ct3-hightpu-#t": [[4], 85, 24], "ct3p-hightpu-#t": [[4], 85, 12], "ct5p-hightpu-#t": [[4], 112, 52],
  "ct5l-hightpu-#t": [[4, 8], 48, 28], "ct5lp-hightpu-#t": [[4, 8], 48, 28], "ct6e-standard-#t": [[4, 8], 180, 45],
  "tpu7x-standard-#t": [[1, 4], 240, 56],
};

/** The CPUs and GiB of those that follow no series. */
// prettier-ignore
const ODD_SIZES: Readonly<Record<string, readonly [number, number]>> = {
  "e2-micro": [2, 1], "e2-small": [2, 2], "e2-medium": [2, 4], "f1-micro": [1, 0.6], "g1-small": [1, 1.7],
  "n2-highmem-128": [128, 864], "c3d-highcpu-4": [4, 8], "c3d-highcpu-8": [8, 16], "c3d-highcpu-16": [16, 32],
  "ct5l-hightpu-1t": [24, 48], "ct5lp-hightpu-1t": [24, 48], "ct6e-standard-1t": [44, 176],
};

function predefinedSizes(): Map<string, MachineSize> {
  const regular = Object.entries(SERIES).flatMap(([series, [numbers, gib, cpus = 1]]) =>
    numbers.map<[string, MachineSize]>((number) => [
      series.replace("#", String(number)),
      {
        // An x4 has its CPUs in the name, beside the terabytes.
        cpus: number * cpus || Number(series.split("-")[1]),
        // Since the first generation, Google rounds down to a whole GiB.
        gib: /^[nm]1-/.test(series) ? number * gib : Math.floor(number * gib + 1e-6),
      },
    ]),
  );
  const odd = Object.entries(ODD_SIZES).map<[string, MachineSize]>(([name, [cpus, gib]]) => [name, { cpus, gib }]);
  return new Map([...regular, ...odd]);
}

export const MACHINE_SIZES: ReadonlyMap<string, MachineSize> = predefinedSizes();

export interface CustomShapes {
  /** Whether it can have this many CPUs, and the same in words. */
  readonly takes: (cpus: number) => boolean;
  readonly cpus: string;
  /** The least and the most GiB for each CPU. A name that ends in `-ext` may have more. */
  readonly gib: readonly [number, number];
}

const even = (most: number, gib: CustomShapes["gib"]): CustomShapes => ({
  takes: (cpus) => cpus % 2 === 0 && cpus <= most,
  cpus: `an even number up to ${most}`,
  gib,
});

/** Google publishes no list of these. Where its manual leaves doubt, the wider limit stands. */
export const CUSTOM_SHAPES: Readonly<Partial<Record<string, CustomShapes>>> = {
  e2: even(32, [0.5, 8]),
  n1: {
    takes: (cpus) => cpus === 1 || (cpus % 2 === 0 && cpus <= 96),
    cpus: "1, or an even number up to 96",
    gib: [0.9, 6.5],
  },
  n2: {
    takes: (cpus) => cpus % (cpus > 32 ? 4 : 2) === 0 && cpus <= 128,
    cpus: "an even number up to 32, or a multiple of 4 up to 128",
    gib: [0.5, 8],
  },
  n2d: {
    takes: (cpus) => [2, 4, 8].includes(cpus) || (cpus % 16 === 0 && cpus <= 96),
    cpus: "2, 4, 8, or a multiple of 16 up to 96",
    gib: [0.5, 8],
  },
  n4: even(80, [0.5, 8]),
  n4d: even(96, [0.5, 8]),
  n4a: { takes: (cpus) => cpus <= 64, cpus: "up to 64", gib: [0.5, 8] },
  g2: { takes: (cpus) => MACHINE_SIZES.has(`g2-standard-${cpus}`), cpus: "those of a g2-standard", gib: [4, 4.5] },
};

/** E2's shared cores have custom shapes too, with a word in place of the CPUs. */
export function customSize(machineType: string): MachineSize | undefined {
  const [, cpus, mebibytes] =
    /^(?:\w+-)?custom-(\d+|(?<=^e2-custom-)(?:micro|small|medium))-(\d+)(?:-ext)?$/.exec(machineType) ?? [];
  return cpus ? { cpus: /\d/.test(cpus) ? Number(cpus) : 2, gib: Number(mebibytes) / 1024 } : undefined;
}

export const machineSize = (machineType: string): MachineSize | undefined =>
  MACHINE_SIZES.get(machineType) ?? customSize(machineType);
