import { type RuleKind, RULES } from "../lib/core/findings/codes";

const INTRODUCTION = `# Rules

<!-- Written by \`npm run generate\` from lib/core/findings/codes.ts. -->

\`cdktf synth\` and \`gke-platform check\` run the same rules, and report all findings at once. A finding is an error, which
stops synth, or a warning, which does not.

\`check\` gives each finding its file and line. Synth does so only when a config file has an error. Otherwise it gives the path of the
construct, and so it does for everything that you add in TypeScript.

In a cdktf app, \`check\` with no argument reports on the configs that the app loads. Unless \`main.ts\` is as \`init\` wrote it, that
takes a run of the app, and an error in your own constructs then fails it too.

A rule skips a value that is a Terraform token. A value of the wrong type is reported and then treated as unknown, or left out
with the entry around it, so that the other rules can still run.

\`check\` exits 1 on an error and 2 on wrong usage. In GitHub Actions it also annotates the lines. With \`--json\` it prints
\`findings\`, \`acknowledged\` and \`placement\`; for a folder, \`placement\` has an entry for each file.

## Letting a finding pass

Errors and warnings rest on facts about the outside world, which change. Where a finding does not apply to you, name it
under \`acknowledge\` and say why:

\`\`\`yaml
certManager:
  values:
    webhook: { securePort: 10260 }
acknowledge:
  webhook-unreachable@certManager.values.webhook: the firewall rule gke-webhooks opens this port
\`\`\`

| Entry | What it lets pass |
|---|---|
| \`code@path\` | The rule's findings at that path and under it. A finding prints its path after its line |
| \`code\` | All of the rule's findings |

A finding that loses data, such as \`crds.keep: false\`, passes only with its whole path. An entry that matches no finding is a
warning.

In TypeScript, \`acknowledge(construct, entry, reason)\` covers that construct and those inside it. On a \`PlatformStack\` the path
is as in the file. Elsewhere it is the one that synth prints after the construct.
`;

const SECTIONS: Record<RuleKind, string> = {
  malformed: "Malformed configs\n\nThese stop synth, and cannot be acknowledged.",
  error: "Errors\n\nThese stop synth.",
  warning: "Warnings\n\nThese mark what is likely to fail, or could not be checked.",
};

export function rulesPage(): string {
  const sections = Object.entries(SECTIONS).map(([kind, heading]) => {
    const rows = Object.entries(RULES)
      .filter(([, rule]) => rule[0] === kind)
      .map(([code, [, meaning]]) => `| \`${code}\` | ${meaning} |`);
    return `\n## ${heading}\n\n| Code | Meaning |\n|---|---|\n${rows.join("\n")}\n`;
  });
  return INTRODUCTION + sections.join("");
}
