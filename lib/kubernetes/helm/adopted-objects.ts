import { Construct } from "constructs";
import { Local } from "../../core/terraform/blocks";
import { childOf } from "../../core/terraform/dependencies";
import { Memory } from "../../core/terraform/memory";

/**
 * Which objects each release may take over, by a digest of all that the release holds. The state keeps this once the marks are
 * gone, so removing them changes nothing. The right ends with the first edit to the release.
 */
export class AdoptedObjects extends Construct {
  static of(access: Construct): AdoptedObjects {
    return childOf(access, "adopted", (id) => new AdoptedObjects(access, id));
  }

  /** Each gives a release's digest and its objects, at synth. */
  readonly marks: (() => readonly [digest: string, objects: readonly string[]])[] = [];
  private readonly byDigest: Local;

  private constructor(scope: Construct, id: string) {
    super(scope, id);
    const memory = new Memory(this, "objects", () => ({
      value: JSON.stringify(Object.fromEntries(this.marks.map((mark) => mark()))),
      keep: this.marks.length === 0,
    }));
    this.byDigest = new Local(this, "by-digest", `\${jsondecode(${memory.address}.input)}`);
  }

  /** An expression for a list. */
  objectsOf(digest: string): string {
    return `try(${this.byDigest.address}["${digest}"], [])`;
  }
}
