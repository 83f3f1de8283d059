import { readdirSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { withRig } from "../../harness/rig";
import { ROOT } from "../support/configs";

const fixtures = path.join(ROOT, "test", "fixtures");

test.each(readdirSync(fixtures))("the state that release %s stored plans as empty", (release) =>
  withRig({}, async (rig) => {
    const { workspace } = (await rig.load(path.join(fixtures, release, "platform.yaml"))).sandbox;
    const state = readFileSync(path.join(fixtures, release, "state.json"), "utf8");
    workspace.write("state/stack.tfstate", state.replaceAll("WORKSPACE", workspace.folder));
    expect(JSON.parse(state).resources.length).toBeGreaterThan(70);
    expect((await rig.start("plan", "-refresh=false").done).output).toContain("No changes.");
  }),
);
