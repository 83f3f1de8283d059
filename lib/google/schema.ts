import { isIPv4 } from "node:net";
import * as z from "zod";
import { checked, matching } from "../core/schema/building-blocks";
import { cidrObjection } from "./network/cidr";

export const project = matching(
  /^([a-z0-9.-]+:)?[a-z][-a-z0-9]{4,28}[a-z0-9]$/,
  "a project ID: 6 to 30 lower-case letters, digits or '-', starting with a letter",
).describe("The Google Cloud project's ID.");

export const location = matching(
  /^[a-z]+-[a-z]+\d+(-[a-z])?$/,
  "a region such as europe-west1, or a zone such as europe-west1-b",
).describe("A region, or a zone for a zonal cluster.");

export const zone = matching(/^[a-z]+-[a-z]+\d+-[a-z][a-z0-9]*$/, "a zone such as europe-west1-b");

const shortName = (limit: number): z.ZodString =>
  matching(
    new RegExp(`^[a-z]([-a-z0-9]{0,${limit - 2}}[a-z0-9])?$`),
    `at most ${limit} lower-case letters, digits or '-', starting with a letter and not ending with '-'`,
  );

export const clusterName = shortName(40).describe("The cluster's name.");
export const resourceName = shortName(63);
export const cidr = checked(z.string(), cidrObjection);
export const ipAddress = checked(z.string(), (text) => !isIPv4(text) && "Write an IPv4 address.");

const IN_LOCATION = "projects/[-\\w.:]+/locations/[-\\w]+";
const KEY = `${IN_LOCATION}/keyRings/[-\\w]+/cryptoKeys/[-\\w]+`;
const KEY_IN_WORDS = "projects/P/locations/REGION/keyRings/R/cryptoKeys/K";

export const cryptoKey = matching(new RegExp(`^${KEY}$`), KEY_IN_WORDS);
export const cryptoKeyVersion = matching(
  new RegExp(`^${KEY}/cryptoKeyVersions/\\d+$`),
  `${KEY_IN_WORDS}/cryptoKeyVersions/N`,
);
export const caPool = matching(
  new RegExp(`^${IN_LOCATION}/caPools/[-\\w]+$`),
  "projects/P/locations/REGION/caPools/NAME",
);
