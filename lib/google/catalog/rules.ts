// What Google Cloud does not have. What it could add tomorrow is only a warning.
import { closest } from "fastest-levenshtein";
import { finding, type Finding, type Findings, type Path } from "../../core/findings/findings";
import { listOf } from "../../core/findings/wording";
import { ATTACHABLE_GPUS, builtInGpus, cardOf, type Gpus, machinesWith } from "./gpus";
import { regionOf } from "./location";
import { CUSTOM_SHAPES, customSize, MACHINE_SIZES, machineSize, type MachineSize } from "./machine-sizes";
import { isSharedCore, machineOf } from "./machine-types";
import { looksLikeRegion, REGIONS, regionsOffering, zonesOf } from "./regions";

const MOST_NAMED = 6;
const LEAST_DISK_GB = { always: 12, fromNewer: 15 };

const missing = (path: Path, message: string): Finding => finding("not-in-catalog", path, message);
const doubtful = (path: Path, message: string): Finding => finding("catalog-doubtful", path, message);

/** For a region or a zone. */
export function* locationFindings(path: Path, location: string | undefined): Findings {
  if (location === undefined) return;
  const region = regionOf(location);
  const zones = zonesOf(region);
  if (zones.length === 0 && looksLikeRegion(region)) {
    yield doubtful(
      path,
      `This package knows no region ${region}. It may be new. If not, did you mean \`${closest(region, REGIONS)}\`?`,
    );
  } else if (zones.length === 0) {
    yield missing(path, `Google Cloud has no region ${region}. Did you mean \`${closest(region, REGIONS)}\`?`);
  } else if (/-[a-z]$/.test(location) && !zones.includes(location)) {
    yield missing(path, `${region} has no zone ${location}. Write ${listOf(zones, "or")}.`);
  }
}

function customObjection(machineType: string, family: string, { cpus, gib }: MachineSize): string | undefined {
  const shapes = CUSTOM_SHAPES[family];
  if (!shapes) return `Only ${listOf(Object.keys(CUSTOM_SHAPES))} have custom shapes.`;
  if ((gib * 1024) % 256 !== 0) {
    return `Its memory is in MiB, and must be a multiple of 256. Write ${Math.ceil(gib * 4) * 256}.`;
  }
  if (/micro|small|medium/.test(machineType)) return undefined;
  if (cpus === 0 || !shapes.takes(cpus)) return `Its CPUs must be ${shapes.cpus}.`;
  const isExtended = machineType.endsWith("-ext");
  if (isExtended && family === "e2") return "An e2 has no extended memory. Remove -ext.";
  const [least, most] = shapes.gib.map((each) => each * cpus * 1024) as [number, number];
  if (gib * 1024 >= least && (gib * 1024 <= most || isExtended)) return undefined;
  return `With ${cpus} CPUs, write from ${Math.ceil(least / 256) * 256} to ${Math.floor(most / 256) * 256} MiB.`;
}

export function* machineFindings(path: Path, machineType: string): Findings {
  if (MACHINE_SIZES.has(machineType)) return;
  const { family } = machineOf(machineType);
  const all = [...MACHINE_SIZES.keys()];
  const ofFamily = all.filter((name) => name.startsWith(`${family}-`));
  const custom = customSize(machineType);
  const seriesOf = (name: string): string => name.replace(/(?<=-)\d+(?=[gt]?(-[a-z-]+)?$)/, "#");
  const ofSeries = ofFamily.filter((name) => seriesOf(name) === seriesOf(machineType));
  if (ofFamily.length === 0 && /^([a-z]\d[a-z]?|(ct|tpu)\d[a-z]*)$/.test(family)) {
    const why = `This package knows no family ${family}, so it cannot check ${machineType}.`;
    yield doubtful(path, `${why} It may be new. If not, did you mean \`${closest(machineType, all)}\`?`);
  } else if (custom && ofFamily.length > 0) {
    const objection = customObjection(machineType, family, custom);
    if (objection) yield missing(path, `There is no machine ${machineType}. ${objection}`);
  } else if (ofSeries.length > 0) {
    const numberOf = (name: string): number => Number(/\d+(?=[gt]?(-[a-z-]+)?$)/.exec(name)?.[0]);
    const larger = ofSeries.filter((name) => numberOf(name) > numberOf(machineType));
    const nearest = [ofSeries.findLast((name) => !larger.includes(name)) ?? [], larger[0] ?? []].flat();
    yield missing(path, `There is no machine ${machineType}. Write ${listOf(nearest, "or")}.`);
  } else {
    yield missing(
      path,
      `There is no machine ${machineType}. Did you mean \`${closest(machineType, ofFamily.length > 0 ? ofFamily : all)}\`?`,
    );
  }
}

/** `name` is a machine family or a GPU. */
export function* offerFindings(path: Path, name: string, location: string | undefined): Findings {
  const region = location && regionOf(location);
  const offering = regionsOffering(name);
  if (!region || !REGIONS.includes(region) || offering.includes(region)) return;
  const near = offering.filter((each) => each.split("-")[0] === region.split("-")[0]);
  const instead = listOf((near.length > 0 ? near : offering).slice(0, MOST_NAMED), "or");
  yield doubtful(
    path,
    `As far as this package knows, ${region} has no ${name}. Choose another, or a region such as ${instead}.`,
  );
}

export function gpuObjection(machineType: string, { type, count }: Gpus): string | undefined {
  const [builtIn, cpus] = [builtInGpus(machineType), machineSize(machineType)?.cpus];
  if (builtIn) {
    const fits = cardOf(type) === builtIn.type && count === builtIn.count;
    return fits
      ? undefined
      : `${machineType} comes with ${builtIn.count} of ${builtIn.type}, not ${count} of ${type}. Write those, or another machine type.`;
  }
  if (!cpus) return undefined;
  const home = machinesWith(type);
  if (machineOf(machineType).family !== "n1" || isSharedCore(machineType)) {
    return `${machineType} takes no GPU. Write a machine type of the ${home ?? "n1"} family, or remove \`gpu\`.`;
  }
  const limits = ATTACHABLE_GPUS[cardOf(type)];
  if (!limits) {
    const remedy = home
      ? `It comes with the ${home} machines.`
      : `Write ${listOf(Object.keys(ATTACHABLE_GPUS), "or")}.`;
    return `${type} cannot be attached to ${machineType}. ${remedy}`;
  }
  const counts = Object.entries(limits).flatMap(([each, most]) => (cpus <= most ? each : []));
  return counts.includes(String(count))
    ? undefined
    : `${machineType} cannot have ${count} of ${type}. Write a \`count\` of ${listOf(counts, "or")}.`;
}

export function* diskSizeFindings(path: Path, size: number | undefined): Findings {
  const remedy = `Write at least ${LEAST_DISK_GB.fromNewer}.`;
  if (size === undefined || size >= LEAST_DISK_GB.fromNewer) return;
  yield size < LEAST_DISK_GB.always
    ? finding("gke-refuses", path, `The node image does not fit in ${size} GB. ${remedy}`)
    : doubtful(path, `From GKE 1.36.3 on, the node image does not fit in ${size} GB. ${remedy}`);
}

const BASIC_ROLES = ["browser", "viewer", "editor", "owner", "reader", "writer", "admin"].map(
  (name) => `roles/${name}`,
);

/** For a role of the right form. There are too many to list, and Google adds some each week. */
export function* roleFindings(path: Path, role: string | undefined): Findings {
  const parts = /^roles\/(.*)/.exec(role ?? "")?.[1]?.split(".") ?? [];
  if (parts.length === 1 && !BASIC_ROLES.includes(role ?? "")) {
    yield missing(path, `There is no role ${role}. Write one with its service, such as roles/storage.objectViewer.`);
  } else if (parts.length > 2 && !/(er|or|admin|v\d)$/i.test(parts.at(-1) ?? "")) {
    // A role is named for who holds it, and a permission for what it allows.
    yield missing(
      path,
      `${role} looks like a permission, and not like a role. Write a role that has ${parts.join(".")}.`,
    );
  }
}
