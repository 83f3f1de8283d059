import { isIPv4 } from "node:net";
import * as z from "zod";
import { checked, matching } from "../core/schema/building-blocks";
import { mergeMaps } from "../core/terraform/text";
import { cidrObjection } from "./network/cidr";

export const PROJECT = /^([a-z0-9.-]+:)?[a-z][-a-z0-9]{4,28}[a-z0-9]$/;
export const PROJECT_IN_WORDS = "a project ID: 6 to 30 lower-case letters, digits or '-', starting with a letter";
export const project = matching(PROJECT, PROJECT_IN_WORDS).describe("The Google Cloud project's ID.");

export const BUCKET = /^[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]$/;
export const BUCKET_IN_WORDS = "a bucket's name, without gs://";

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

export const region = matching(/^[a-z]+-[a-z]+\d+$/, "a region such as europe-west4");
export const ROLE = /^((projects|organizations)\/[-\w.:]+\/)?roles\/[\w.]+$/;
export const ROLE_IN_WORDS = "a role such as roles/cloudsql.client, or projects/PROJECT/roles/NAME";
export const role = matching(ROLE, ROLE_IN_WORDS);

export const serviceAccountEmail = matching(
  /^[-a-z0-9]+@[-a-z0-9.]+\.gserviceaccount\.com$/,
  "an account's address, such as nodes@PROJECT.iam.gserviceaccount.com",
);

const MOST_NETWORK_TAGS = 64;
export const networkTags = z.array(resourceName).max(MOST_NETWORK_TAGS);

const MOST_LABELS = 64;
const LABEL_IN_WORDS = "at most 63 lower-case letters, digits, '-' or '_'";
export const resourceLabels = checked(
  z.record(
    matching(/^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]{0,62}$/u, `${LABEL_IN_WORDS}, starting with a letter`),
    matching(/^[\p{Ll}\p{Lo}\p{N}_-]{0,63}$/u, LABEL_IN_WORDS),
  ),
  (labels) => Object.keys(labels).length > MOST_LABELS && `Google takes at most ${MOST_LABELS} labels. Remove some.`,
);

type Labels = Readonly<Record<string, string>> | undefined;

/** The second wins. Nothing if neither is given. */
export const mergeLabels = (first: Labels, second: Labels): Labels =>
  first && second ? mergeMaps(first, second) : (first ?? second);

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
