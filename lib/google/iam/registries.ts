const LEGACY_LOCATIONS: Readonly<Record<string, string>> = { "": "us", "us.": "us", "eu.": "europe", "asia.": "asia" };

export interface ArtifactRepository {
  readonly project: string;
  readonly location: string;
  readonly repository: string;
}

/** The Artifact Registry repository that holds an image, if it is in one. gcr.io is served from there too. */
export function artifactRepositoryOf(image: string): ArtifactRepository | undefined {
  // A project under a domain is written as two segments in an image's name.
  const [, host = "", domain, id, next] =
    /^([^/]+)\/(?:([-a-z0-9]+\.[-a-z0-9.]+)\/)?([^/]+)\/([^/]+)/.exec(image) ?? [];
  const project = domain ? `${domain}:${id}` : id;
  const location = /^(.+)-docker\.pkg\.dev$/.exec(host)?.[1];
  if (project && location && next) return { project, location, repository: next };
  const legacy = host.endsWith("gcr.io") ? LEGACY_LOCATIONS[host.slice(0, -"gcr.io".length)] : undefined;
  return project && legacy ? { project, location: legacy, repository: host } : undefined;
}

/** The repository that the text names, with or without a path in it. */
export function repositoryNamed(text: string): ArtifactRepository | undefined {
  if (!/^[-a-z0-9.]+(\/[-\w.]+)+\/?$/.test(text)) return undefined;
  const isLegacy = /^[^/]*gcr\.io\//.test(text);
  return artifactRepositoryOf(isLegacy ? text.replace(/\/?$/, "/image") : text);
}
