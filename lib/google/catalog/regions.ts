// Google's regions and zones, and which of them have which machines. A test holds this to Google's own lists.

// prettier-ignore
const NUMBERS: Readonly<Record<string, readonly number[]>> = {
  "africa-south": [1], "asia-east": [1, 2], "asia-northeast": [1, 2, 3], "asia-south": [1, 2], "asia-southeast": [1, 2, 3],
  "australia-southeast": [1, 2], "europe-central": [2], "europe-north": [1, 2], "europe-southwest": [1],
  "europe-west": [1, 2, 3, 4, 6, 8, 9, 10, 12], "me-central": [1, 2], "me-west": [1], "northamerica-northeast": [1, 2],
  "northamerica-south": [1], "southamerica-east": [1], "southamerica-west": [1], "us-central": [1], "us-east": [1, 4, 5],
  "us-south": [1], "us-west": [1, 2, 3, 4],
};

/** Every other region has the zones a, b and c. */
const ZONE_LETTERS: Readonly<Record<string, string>> = {
  "europe-west1": "bcd",
  "us-east1": "bcd",
  "us-central1": "abcf",
};

/** The regions that have a machine family or a GPU, or after `not` those that lack it. `asne1` is asia-northeast1. */
const OFFERED_IN: Readonly<Record<string, string>> = {
  a2: "asne1 asne3 asse1 euw4 mew1 usc1 use1 use4 use5 usw1 usw3 usw4",
  a3: "ase1 asne1 asne3 ass1 ass2 asse1 ause1 ause2 eun1 euw1 euw2 euw3 euw4 euw9 nane2 usc1 use4 use5 uss1 usw1 usw4",
  a4: "asne1 asse1 eun1 euw1 euw4 usc1 use1 use4 uss1 usw2 usw3",
  a4x: "euw4 usc1 use1 use4 use5",
  c2: "not afs1 asse2 asse3 ause2 euc2 eun2 eusw1 euw10 euw12 euw8 euw9 mec1 nane2 nas1 uss1",
  c2d: "not asse2 asse3 eun1 euw10 euw6 euw9 mec1 nas1 saw1 use5 uss1",
  c3: "not afs1 asse3 euc2 eusw1 euw12 euw6 euw8 nas1 saw1",
  c3d: "not afs1 ase2 asne1 asne2 asne3 ass2 asse2 euc2 eusw1 euw10 euw12 euw6 euw8 euw9 mec1 nane1 nane2 sae1 saw1 uss1 usw3",
  c4a: "not ase2 asne2 asne3 ass2 asse3 euw10 euw12 euw8 euw9",
  c4d: "not ase2 asne2 asne3 ass2 asse2 asse3 euc2 eun1 eun2 euw12 euw6 euw8 mec1 mec2 mew1 nas1 sae1 saw1 uss1 usw2",
  c4n: "euw2 usc1 use1 use5 usw1",
  ct3: "euw4 usc1 use1",
  ct3p: "euw4 usc1 use1",
  ct5l: "euw4 usc1",
  ct5lp: "ase1 asne1 asse1 eun1 euw1 euw3 euw4 nane1 saw1 usc1 use1 use4 use5 uss1 usw1 usw4",
  ct5p: "euw1 euw4 usc1 use1 use5 uss1",
  ct6e: "ase1 asne1 ass1 asse1 euw4 sae1 saw1 usc1 use1 use4 use5 usw1",
  e2: "not asse3",
  f1: "not afs1 asse3 eun2 eusw1 euw10 euw12 euw8 euw9 mec1 mec2 mew1 nas1 saw1 use5 uss1",
  g1: "not afs1 asse3 eun2 eusw1 euw10 euw12 euw8 euw9 mec1 mec2 mew1 nas1 saw1 use5 uss1",
  g2: "ase1 asne1 asne3 ass1 asse1 euw1 euw2 euw3 euw4 euw6 mec2 nane1 nane2 usc1 use1 use4 usw1 usw4",
  g4: "not afs1 ase2 asne2 asne3 asse3 ause1 ause2 euc2 eun2 eusw1 euw12 euw3 euw6 euw9 mec1 mew1 nane1 nane2 nas1 saw1 usw2",
  h3: "euw4 nane1 usc1",
  h4d: "ass1 asse1 euw4 usc1 use1 usw4",
  m1: "not afs1 ase2 asse3 eun1 eun2 euw10 euw12 mec1 mec2 nas1 use5 uss1 usw3",
  m2: "asne1 asne2 asne3 ass1 ass2 asse1 ause1 eusw1 euw1 euw2 euw3 euw4 euw8 mec2 nane1 nane2 sae1 saw1 usc1 use4 usw4",
  m3: "not ase2 asse2 eun2 euw10 nas1 use5 uss1 usw2",
  m4: "not afs1 ase1 ase2 asne2 asne3 asse2 ause2 eun1 eun2 euw10 euw6 euw8 euw9 mec1 mew1 nas1 uss1 usw2 usw3",
  m4n: "not afs1 ase1 ase2 asne1 asne2 asne3 asse2 ause2 eun1 eun2 euw10 euw6 euw8 euw9 mec1 mew1 nas1 uss1 usw2 usw3",
  n1: "not afs1 asse3 eun2 euw10 euw12 mec1 mec2 nas1 use5 uss1",
  n2: "not asse3 eun2 nas1",
  n2d: "not asse3 eun2 nas1",
  n4a: "ass1 asse1 euw1 euw2 euw3 euw4 usc1 use1 use4 usw1 usw3",
  n4d: "ass1 asse1 euw1 euw2 euw3 euw4 usc1 use1 use4 use5 usw1 usw3 usw4",
  t2a: "asse1 euw4 usc1",
  t2d: "not asne3 asse3 eun2 nas1",
  tpu7x: "euw2 usc1 use1",
  x4: "ass1 ass2 asse1 euw1 euw3 euw4 euw8 saw1 usc1 use4 usw4",
  z3: "not afs1 ase2 asne2 asne3 ass2 asse2 asse3 euc2 eun1 eusw1 euw12 euw9 mec2 mew1 nane1 usw3 usw4",
  "nvidia-a100-80gb": "asse1 euw4 usc1 use4 use5",
  "nvidia-h100-80gb":
    "ase1 asne1 asne3 ass1 ass2 asse1 ause1 ause2 eun1 euw1 euw2 euw3 euw4 euw9 nane2 usc1 use4 use5 usw1 usw4",
  "nvidia-h200-141gb": "ass1 ass2 euw1 euw4 usc1 use4 use5 uss1 usw1",
  "nvidia-tesla-a100": "asne1 asne3 asse1 euw4 mew1 usc1 use1 usw1 usw3 usw4",
  "nvidia-tesla-p100": "ase1 ause1 euw1 euw4 usc1 use1 usw1",
  "nvidia-tesla-p4": "asse1 ause1 euw4 nane1 usc1 use4 usw2",
  "nvidia-tesla-t4":
    "not afs1 asne2 ass2 asse3 ause2 eun1 eun2 eusw1 euw10 euw12 euw6 euw8 euw9 mec1 mec2 nane2 nas1 saw1 use5 uss1",
  "nvidia-tesla-v100": "ase1 euw4 usc1 use1 usw1",
};

export const REGIONS: readonly string[] = Object.entries(NUMBERS).flatMap(([area, numbers]) =>
  numbers.map((number) => `${area}${number}`),
);

export function zonesOf(region: string): string[] {
  return REGIONS.includes(region) ? [...(ZONE_LETTERS[region] ?? "abc")].map((letter) => `${region}-${letter}`) : [];
}

/** Whether Google could give this name to a new region. */
export function looksLikeRegion(name: string): boolean {
  const [, continent] = /^([a-z]+)-(?:central|(?:north|south)(?:east|west)?|east|west)[1-9]\d?$/.exec(name) ?? [];
  return REGIONS.some((region) => region.startsWith(`${continent}-`));
}

function shortName(region: string): string {
  const [continent = "", rest = ""] = region.replace(/^(n|s)\w+america/, "$1a").split("-");
  return continent.slice(0, 2) + rest.replace(/north|south|east|west|central/g, (word) => word.charAt(0));
}

/** All of them for a family or a GPU that the table does not have. */
export function regionsOffering(name: string): readonly string[] {
  const listed = Object.hasOwn(OFFERED_IN, name) ? (OFFERED_IN[name] ?? "").split(" ") : ["not"];
  return REGIONS.filter((region) => listed.includes(shortName(region)) !== listed.includes("not"));
}
