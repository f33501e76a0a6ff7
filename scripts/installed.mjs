// Runs after every `npm ci` and `npm install`, so that `npm start` does not install again.
import { installed } from "./stamps.mjs";

installed.write();
