// What the simulated APIs share. Each keeps what was created, and refuses what Google would refuse.
export type Json = Record<string, unknown>;

const STATUS_NAMES: Readonly<Record<number, string>> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  409: "ALREADY_EXISTS",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

export class GoogleError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }

  toJSON(): Json {
    return { error: { code: this.code, message: this.message, status: STATUS_NAMES[this.code] ?? "UNKNOWN" } };
  }
}

export interface Call {
  /** What the route's pattern captured. */
  readonly parts: readonly [string, string, string];
  readonly query: URLSearchParams;
  readonly body: Json;
}

/** Such as `["GET (projects/ID)/things", handler]`, where ID is one segment of a path. */
export type Route = readonly [string, (call: Call) => unknown];

/** Resources by their relative names, such as projects/P/global/networks/N. */
export class Store {
  private readonly resources = new Map<string, object>();

  has(name: string): boolean {
    return this.resources.has(name);
  }

  get<T extends object = Json>(name: string): T {
    const resource = this.resources.get(name);
    if (!resource) throw new GoogleError(404, `${name} was not found`);
    return resource as T;
  }

  /** For a name in a request's body, where a miss is the caller's fault. */
  require<T extends object = Json>(name: string): T {
    if (!this.has(name)) throw new GoogleError(400, `${name} does not exist`);
    return this.get(name);
  }

  create<T extends object>(name: string, resource: T): T {
    if (this.has(name)) throw new GoogleError(409, `${name} already exists`);
    return this.put(name, resource);
  }

  put<T extends object>(name: string, resource: T): T {
    this.resources.set(name, resource);
    return resource;
  }

  /** With everything under it. */
  delete(name: string): void {
    this.get(name);
    for (const key of this.names()) if (key === name || key.startsWith(`${name}/`)) this.resources.delete(key);
  }

  names(): string[] {
    return [...this.resources.keys()];
  }

  /** The resources directly in a collection. */
  list<T extends object = Json>(collection: string): T[] {
    const inside = (name: string): boolean =>
      name.startsWith(`${collection}/`) && !name.includes("/", collection.length + 1);
    return this.names()
      .filter(inside)
      .map((name) => this.get(name));
  }
}

export const relativeName = (link: unknown): string => String(link).replace(/^.*?(?=projects\/)/, "");

/** The API of Google's that must be on in a project before this call works. */
export function requireService(store: Store, name: string, api: string): void {
  const project = /projects\/[^/]+/.exec(name)?.[0];
  if (!store.has(`${project}/services/${api}.googleapis.com`)) {
    throw new GoogleError(403, `${api}.googleapis.com is not enabled in ${project}`);
  }
}
