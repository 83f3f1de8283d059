import { dependable, type TerraformDataSource, type TerraformResource, TerraformStack } from "cdktf";
import type { Construct, IConstruct } from "constructs";

export type Dependency = TerraformResource | TerraformDataSource;

const targetsOf = new WeakMap<Dependency, Set<Dependency>>();

/** Adds `depends_on`, or orders the stacks where a target lives in another. (`node.addDependency` emits nothing.) */
export function dependOn(resource: Dependency, ...targets: (Dependency | undefined)[]): void {
  const added = targetsOf.get(resource) ?? new Set<Dependency>();
  targetsOf.set(resource, added);
  for (const target of targets) {
    if (!target || added.has(target)) continue;
    added.add(target);
    if (target.cdktfStack === resource.cdktfStack) (resource.dependsOn ??= []).push(dependable(target));
    else resource.cdktfStack.addDependency(target.cdktfStack);
  }
}

export function sameStack(first: IConstruct, second: IConstruct): boolean {
  return TerraformStack.of(first) === TerraformStack.of(second);
}

/** The child with this id, made on first use. */
export function childOf<T extends Construct>(scope: Construct, id: string, create: (id: string) => T): T {
  return (scope.node.tryFindChild(id) as T | undefined) ?? create(id);
}
