import * as z from "zod";
import { count, defaulted, matching, named, optional } from "../../core/schema/building-blocks";

export const certificateAlertOptions = named(
  "CertificateAlertOptions",
  z.strictObject({
    channels: optional(
      z.array(
        matching(/^projects\/[-\w.:]+\/notificationChannels\/\d+$/, "projects/PROJECT/notificationChannels/NUMBER"),
      ),
      "The notification channels of Cloud Monitoring that are told.",
      "none, so an alert shows only in the console",
    ),
    afterMinutes: defaulted(
      count(1, 1440),
      "How long a fault must last. A first order through a new load balancer can take a quarter of an hour.",
      30,
    ),
  }),
);
