import type { IConstruct } from "constructs";

/** A pool of nodes that `scheduling.nodePool` can name. */
export interface INodePool {
  /** Its key, which is unique in its cluster. */
  readonly key: string;
  /** The cluster that it belongs to. */
  readonly cluster: IConstruct;
}
