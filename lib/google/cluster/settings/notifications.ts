import type * as Topics from "@cdktf/provider-google/lib/pubsub-topic";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import { atSynth, defaulted, keyOf, matching, named, onChange, optional } from "../../../core/schema/building-blocks";
import { onDemand } from "../../../core/terraform/on-demand";
import { mapStrings, translate } from "../../../core/terraform/tokens";
import { type ClusterScope, type ClusterSetting, LASTS } from "../setting";

const topics = onDemand<typeof Topics>("@cdktf/provider-google/lib/pubsub-topic");

const EVENTS = {
  "upgrade-available": "UPGRADE_AVAILABLE_EVENT",
  upgrade: "UPGRADE_EVENT",
  "upgrade-info": "UPGRADE_INFO_EVENT",
  "security-bulletin": "SECURITY_BULLETIN_EVENT",
};

const notifications = z.strictObject({
  enabled: onChange("in place", defaulted(atSynth(z.boolean()), "Whether GKE sends them.", true), LASTS),
  topic: optional(
    matching(/^projects\/[-\w.:]+\/topics\/[A-Za-z][-\w.~+]{2,254}$/, "projects/PROJECT/topics/NAME"),
    "A topic that exists already, in the cluster's project.",
    "a new topic, `gke-LOCATION-NAME`",
  ),
  events: optional(z.array(keyOf(EVENTS)).min(1), "The kinds of event to send.", "all"),
});

const ownTopic = ({ location, name }: ClusterScope): string => `gke-${location}-${name}`;

export const notificationsSetting: ClusterSetting = {
  keys: {
    notifications: optional(
      named("NotificationOptions", notifications),
      "Sends news of upgrades and security bulletins to Pub/Sub. Write `{}` for all of them, on a new topic.",
    ),
  },

  attributes: { notification_config: "notifications" },

  terraform({ notifications }, cluster) {
    if (!notifications?.enabled) return { notificationConfig: notifications && { pubsub: { enabled: false } } };
    const { topic = `projects/${cluster.project}/topics/${ownTopic(cluster)}`, events } = notifications;
    const filter = events && { eventType: mapStrings(events, (event) => translate(EVENTS, event)) };
    return { notificationConfig: { pubsub: { enabled: true, topic, filter } } };
  },

  lasting: () => ({ "notifications.enabled": { off: false } }),

  // In its own project GKE's agent may publish already.
  needs({ notifications, labels }, cluster) {
    if (!notifications) return [];
    const api = cluster.requireApi("pubsub");
    const { topic } = notifications;
    const name = ownTopic(cluster);
    // Our topic stays while notifications are off or while `topic` names it, since subscriptions would go with it.
    if (topic !== undefined && !topic.endsWith(`/topics/${name}`)) return [api];
    return [
      new (topics().PubsubTopic)(cluster, "notifications", {
        project: cluster.project,
        name,
        labels,
        dependsOn: [api],
      }),
    ];
  },

  *rules({ notifications }, cluster) {
    const [topic, project] = [known(notifications?.topic), known(cluster.project)];
    const where = topic?.split("/")[1];
    if (!project || !where || where === project || /^\d+$/.test(where)) return;
    const message = `GKE sends notifications only to a topic in the cluster's project. Write one in ${project}, or none.`;
    yield finding("gke-refuses", ["notifications", "topic"], message);
  },
};
