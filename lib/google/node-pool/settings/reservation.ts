import { finding } from "../../../core/findings/findings";
import { atSynth, matching, onChange, optional } from "../../../core/schema/building-blocks";
import type { PoolSetting } from "../setting";

const reservation = matching(
  /^(projects\/[-\w.:]+\/reservations\/)?[a-z][-a-z0-9]{0,62}(\/reservationBlocks\/[-\w/]+)?$/,
  "any, none, a reservation's name, or projects/PROJECT/reservations/NAME",
);

const OPEN = new Map([
  ["any", "ANY_RESERVATION"],
  ["none", "NO_RESERVATION"],
]);

export const reservationSetting: PoolSetting = {
  keys: {
    reservation: onChange(
      "new nodes",
      optional(
        atSynth(reservation),
        "The Compute Engine reservation that its nodes use: `any` that fits, `none`, or one by its name.",
        "any that fits",
      ),
    ),
  },

  attributes: { "node_config.reservation_affinity": "reservation" },

  terraform({ reservation }) {
    if (reservation === undefined) return {};
    const byName = {
      consumeReservationType: "SPECIFIC_RESERVATION",
      key: "compute.googleapis.com/reservation-name",
      values: [reservation],
    };
    const consumeReservationType = OPEN.get(reservation);
    return { nodeConfig: { reservationAffinity: consumeReservationType ? { consumeReservationType } : byName } };
  },

  *rules({ reservation, spot }) {
    if (spot !== true || typeof reservation !== "string" || OPEN.has(reservation)) return;
    yield finding(
      "gke-refuses",
      ["reservation"],
      `Spot VMs cannot use the reservation ${reservation}. Remove it, or \`spot\`.`,
    );
  },
};
