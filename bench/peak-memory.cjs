// Preloaded into every Node process of a measured command.
process.on("exit", () =>
  require("node:fs").appendFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`),
);
