import type * as Plans from "@cdktf/provider-google/lib/gke-backup-backup-plan";
import { Construct } from "constructs";
import type * as Croner from "croner";
import * as z from "zod";
import { finding } from "../../../core/findings/findings";
import { known } from "../../../core/findings/view";
import {
  atSynth,
  checked,
  count,
  defaulted,
  flag,
  named,
  onChange,
  optional,
} from "../../../core/schema/building-blocks";
import { Memory } from "../../../core/terraform/memory";
import { derivedName } from "../../../core/terraform/names";
import { onDemand } from "../../../core/terraform/on-demand";
import { asSet } from "../../../core/terraform/tokens";
import { dnsLabel, objectName } from "../../../kubernetes/schema";
import { regionOf } from "../../catalog/location";
import { locationFindings } from "../../catalog/rules";
import type { BackupSettings } from "../../props";
import { region } from "../../schema";
import type { ClusterSetting } from "../setting";

const plans = onDemand<typeof Plans>("@cdktf/provider-google/lib/gke-backup-backup-plan");
const croner = onDemand<typeof Croner>("croner");

const MINUTES_IN_A_DAY = 1440;
const SHORTEST_INTERVAL = 10;
/** A plan may keep this many backups, counted at its shortest interval. */
const MOST_BACKUPS = 360;
const RUNS_TO_COMPARE = 30;

/** The shortest time between two runs, in minutes. Nothing if the text is no schedule. */
function shortestInterval(schedule: string): number | undefined {
  if (!/^([-\w*,/]+\s+){4}[-\w*,/]+$/.test(schedule)) return undefined;
  try {
    const runs = new (croner().Cron)(schedule, { utcOffset: 0 }).nextRuns(RUNS_TO_COMPARE, new Date(0));
    const gaps = runs.slice(1).map((run, index) => (run.getTime() - (runs[index] as Date).getTime()) / 60_000);
    return gaps.length > 0 ? Math.min(...gaps) : undefined;
  } catch {
    return undefined;
  }
}

const schedule = checked(
  z.string(),
  (text) => !shortestInterval(text) && 'Write minute, hour, day, month and weekday as cron does, such as "0 3 * * *".',
);

const backup = z.strictObject({
  enabled: onChange(
    "in place",
    defaulted(
      atSynth(z.boolean()),
      "`false` pauses the plan and turns the agent off. The backups stay until they expire.",
      true,
    ),
    "Removing `backup` stops the plan, until a deploy has paused it.",
  ),
  schedule: defaulted(schedule, "When to make a backup, as a cron line in UTC.", "0 3 * * *"),
  retainDays: defaulted(count(1, 365), "How long each backup is kept.", 30),
  lockDays: defaulted(count(0, 90), "For how long nobody can delete a new backup.", 0),
  region: onChange("stops at plan", optional(region, "Where the backups are stored.", "the cluster's region")),
  namespaces: optional(z.array(dnsLabel).min(1), "The namespaces to back up.", "all"),
  applications: optional(
    atSynth(z.record(dnsLabel, atSynth(z.array(objectName).min(1)))),
    "The ProtectedApplications to back up, by namespace, in place of whole namespaces.",
  ),
  secrets: defaulted(flag, "Includes Secrets, and so the keys of certificates and private CAs.", true),
  volumes: defaulted(flag, "Includes the data of persistent volumes.", true),
});

function contentOf({
  namespaces,
  applications,
  secrets,
  volumes,
}: BackupSettings): Plans.GkeBackupBackupPlanBackupConfig {
  const namespacedNames = Object.entries(applications ?? {}).flatMap(([namespace, names]) =>
    names.map((name) => ({ namespace, name })),
  );
  const chosen = namespaces
    ? { selectedNamespaces: { namespaces: asSet(namespaces) } }
    : namespacedNames.length > 0
      ? { selectedApplications: { namespacedNames } }
      : { allNamespaces: true };
  return { ...chosen, includeSecrets: secrets, includeVolumeData: volumes };
}

const refusal = (stored: string, wanted: string): string =>
  `Changing cluster.backup.region from ${stored} to ${wanted} would delete the plan that holds the backups. Change it back.`;

export const backupSetting: ClusterSetting = {
  keys: {
    backup: optional(
      named("BackupOptions", backup),
      "Runs Backup for GKE, with one plan. Write `{}` for a daily backup of everything.",
    ),
  },

  attributes: { "addons_config.gke_backup_agent_config": "backup" },

  terraform: ({ backup }) => ({ addonsConfig: backup && { gkeBackupAgentConfig: { enabled: backup.enabled } } }),

  lasting: () => ({ "backup.enabled": { off: false } }),

  needs: ({ backup }, cluster) => (backup ? [cluster.requireApi("gkebackup")] : []),

  attach({ backup, labels }, cluster, resource) {
    if (!backup) return;
    const { name, project, location } = cluster;
    const scope = new Construct(cluster, "backup");
    const where = backup.region ?? regionOf(location);
    new Memory(scope, "region", () => ({ value: where, refusal }));
    new (plans().GkeBackupBackupPlan)(scope, "plan", {
      project,
      location: where,
      name: derivedName(name, `${location}/${name}`, 63),
      cluster: resource.id,
      labels,
      backupSchedule: { cronSchedule: backup.schedule, paused: !backup.enabled },
      retentionPolicy: { backupRetainDays: backup.retainDays, backupDeleteLockDays: backup.lockDays },
      backupConfig: contentOf(backup),
    });
  },

  *rules({ backup }) {
    if (!backup) return;
    yield* locationFindings(["backup", "region"], known(backup.region));
    const [interval, retainDays, lockDays] = [
      shortestInterval(known(backup.schedule) ?? ""),
      known(backup.retainDays),
      known(backup.lockDays),
    ];
    const mostDays = interval && Math.floor((MOST_BACKUPS * interval) / MINUTES_IN_A_DAY);
    if (interval && interval < SHORTEST_INTERVAL) {
      const message = `Backups must be at least ${SHORTEST_INTERVAL} minutes apart, and these can be ${interval}. Write a slower schedule.`;
      yield finding("gke-refuses", ["backup", "schedule"], message);
    } else if (mostDays && retainDays && retainDays > mostDays) {
      const message = `A plan keeps at most ${MOST_BACKUPS} backups, and ${retainDays} days of this schedule could be more. Write \`retainDays: ${mostDays}\` or less, or a slower schedule.`;
      yield finding("gke-refuses", ["backup", "retainDays"], message);
    }
    if (lockDays && retainDays && lockDays > retainDays) {
      const message = `A backup cannot be locked for ${lockDays} days and kept for ${retainDays}. Lower lockDays, or raise retainDays.`;
      yield finding("conflicting-settings", ["backup", "lockDays"], message);
    }
    if (backup.namespaces && backup.applications) {
      yield finding(
        "conflicting-settings",
        ["backup", "applications"],
        "A plan takes `namespaces` or `applications`. Remove one of the two.",
      );
    }
  },
};
