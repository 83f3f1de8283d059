// The `app` of a cdktf.json: runs main.ts of the current folder.
require("../dist/app/run-app.js");
