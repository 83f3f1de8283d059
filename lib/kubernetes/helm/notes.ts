// Comments on releases in the output. Synth cannot render a chart or see a CRD, so these tell the sandbox what to check.
import type { PodScheduling } from "../scheduling/model";

export const CHART_NOTE = "chart";
/** Its value is the construct's id. */
export const OBJECTS_NOTE = "objects";

export interface ChartNote {
  /** What each of the chart's pods must have. */
  readonly scheduling?: PodScheduling;
  readonly internet?: boolean;
}
