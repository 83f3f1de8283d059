import { App } from "cdktf";
import { loadPlatforms } from "./lib";

const app = new App();
loadPlatforms(app, process.env.PLATFORM_CONFIG || "platform.yaml");
app.synth();
