// npm runs this after each install here, and when it installs Parapet elsewhere from a git URL.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";
import { installed } from "./stamps.mjs";

// So that `npm start` does not install again.
if (existsSync(join(root, "node_modules"))) installed.write();

// A git install never runs `prepack`, so this is its one chance to build.
if (realpathSync(process.env.INIT_CWD ?? root) !== realpathSync(root)) await import("./ready.mjs");
