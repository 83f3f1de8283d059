// The google provider waits for Google to catch up with itself. The simulation never lags, so these waits are cut short.
import { blocksOf, plainValue, type StackConfig } from "./output";

export const HURRIED_ENV = {
  // Most of a deploy waits, for Helm or for a provider's limit on requests.
  TF_CLI_ARGS_plan: "-parallelism=30",
  TF_CLI_ARGS_apply: "-parallelism=30",
  // Go's default spends a quarter of a large plan on collecting garbage.
  GOGC: "400",
};

export function hurry(config: StackConfig, hurriedAccounts: Set<string>): void {
  // It would wait three seconds for more requests before each call about an API or a role.
  for (const block of config.provider?.google ?? []) block.batching = { send_after: "100ms" };
  for (const block of blocksOf(config.resource, "google_service_account")) {
    const id = plainValue(config, block.account_id);
    if (!id) continue;
    if (block.create_ignore_already_exists) hurriedAccounts.delete(id);
    else hurriedAccounts.add(id);
    block.create_ignore_already_exists = true;
  }
}
