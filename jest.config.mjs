const project = (name) => ({
  displayName: name,
  roots: [`<rootDir>/test/${name}`],
  moduleNameMapper: { "^\\./((tokens/)?private/)?stack-trace$": "<rootDir>/test/support/no-token-stacks.cjs" },
  setupFilesAfterEnv: name === "sandbox" ? ["<rootDir>/test/support/witness.ts"] : [],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { parser: { syntax: "typescript" }, target: "es2023" } }] },
});

export default {
  projects: [project("unit"), project("sandbox")],
  // Sandbox tests mostly wait, for the providers' fixed pauses.
  maxWorkers: 3,
  testTimeout: 600_000,
  reporters: ["default", "<rootDir>/test/support/count-reporter.mjs"],
};
