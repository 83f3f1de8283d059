import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known, knownItems } from "../../../core/findings/view";
import { onChange, optional } from "../../../core/schema/building-blocks";
import { asSet } from "../../../core/terraform/tokens";
import { regionOf } from "../../catalog/location";
import { REGIONS } from "../../catalog/regions";
import { locationFindings } from "../../catalog/rules";
import { zone } from "../../schema";
import type { PoolSetting } from "../setting";

export const zonesSetting: PoolSetting = {
  keys: {
    zones: onChange(
      "in place",
      optional(z.array(zone).min(1), "The zones that its nodes run in.", "the cluster's zones"),
    ),
  },

  attributes: { node_locations: "zones" },

  // Left out, the attribute would stay as it was before `zones` was removed.
  terraform: ({ zones }, { clusterZones }) => ({ nodeLocations: zones ? asSet(zones) : clusterZones }),

  *rules({ zones }, { location }) {
    const region = known(location) && regionOf(location);
    for (const [index, zone] of knownItems(zones)) {
      const path = ["zones", index];
      if (region && regionOf(zone) !== region) {
        yield finding("wrong-region", path, `${zone} is outside the cluster's region. Write a zone of ${region}.`);
      } else if (!region || REGIONS.includes(region)) {
        // What is wrong with the region is said of the cluster.
        yield* locationFindings(path, zone);
      }
    }
  },
};
