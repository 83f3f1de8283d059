// Writes the calls to the simulated Google Cloud into the file GOOGLE_EXCHANGES, one on each line.
const { subscribe, unsubscribe } = require("node:diagnostics_channel");
const { appendFileSync } = require("node:fs");

const record = (line) => appendFileSync(process.env.GOOGLE_EXCHANGES, `${line}\n`);
if (process.env.GOOGLE_EXCHANGES) subscribe("gke-platform:google", record);
exports.stop = () => unsubscribe("gke-platform:google", record);
