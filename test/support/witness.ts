// Holds every call that a test file makes to the simulated Google Cloud, and every answer, to Google's discovery documents.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { asSet } from "../../lib/core/terraform/tokens";
import { exchangesSoFar, objectionsTo } from "./google-data";

const OF_THE_PROVIDER = "compute.routers.patch request.nats[] has no field initialNatIps";

if (process.env.GOOGLE_DATA) {
  const folder = mkdtempSync(path.join(tmpdir(), "exchanges-"));
  writeFileSync((process.env.GOOGLE_EXCHANGES = path.join(folder, "all")), "");
  const { stop } = jest.requireActual<{ stop(): void }>("./record-exchanges.cjs");
  afterAll(() => {
    stop();
    const objections = asSet(exchangesSoFar().flatMap(objectionsTo));
    rmSync(folder, { recursive: true });
    expect(objections.filter((each) => each !== OF_THE_PROVIDER)).toEqual([]);
  });
}
