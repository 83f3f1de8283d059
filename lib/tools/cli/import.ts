import type { GkeName } from "../import/gke/cluster";
import { importCluster } from "../import/import";
import { table } from "./table";

export async function importConfig(gke: GkeName | undefined): Promise<void> {
  const draft = await importCluster(gke);
  process.stdout.write(draft.toString());
  if (draft.leftAlone.size > 0) {
    console.error(`Left alone:\n${table([...draft.leftAlone].map(([what, why]) => [`  ${what}`, why]))}`);
  }
}
