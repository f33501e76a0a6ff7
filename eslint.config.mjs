// Parapet's own rules. The general ones are in .oxlintrc.json, since Oxlint runs them far faster.
import parser from "@typescript-eslint/parser";
import regexp from "eslint-plugin-regexp";
import { defineConfig, globalIgnores } from "eslint/config";
import { noImportCycle } from "./scripts/no-import-cycle.mjs";

const browserLayers = ["lib/model", "lib/api", "lib/client"];
const sharedComponents = ["components/ui", "components/table", "components/shell"];

const belowServer = ["lib/model", "lib/api", "lib/upstream", "lib/threads", "lib/db"];

/** From the bottom up: each folder of lib/server may import only those before it. */
const server = [
  "core",

  "activity",
  "audit",
  "views",
  "connections",
  "incidents",
  "devices",
  "events",
  "patches",
  "software",
  "risk",
  "tasks",
  "actions",
  "containment",
  "investigation",
  "mfa",
  "auth",
  "people",
  "accounts",
  "cases",
  "notifications",
  "rules",
  "watchlists",
  "exploited",
  "overview",
  "reports",
  "schedules",
  "backup",
  "monitoring",

  "start",
].map((name) => `lib/server/${name}`);

/** The areas whose components each area's screens may use. */
const screens = {
  audit: [],
  auth: [],
  cases: ["containment", "devices", "incidents", "investigation", "operations"],
  connections: ["operations", "settings"],
  containment: ["devices/actions", "operations"],
  devices: ["events", "exploited", "operations", "patches", "schedules", "software"],
  events: [],
  exploited: ["settings"],
  incidents: ["containment", "investigation", "operations"],
  investigation: ["devices", "events", "exploited"],
  mfa: ["auth"],
  notifications: ["operations", "settings"],
  operations: [],
  overview: ["incidents", "risk"],
  patches: ["devices/actions", "exploited"],
  people: ["settings"],
  reports: ["operations", "settings"],
  risk: ["exploited", "operations", "patches"],
  rules: ["devices/actions", "incidents", "operations", "settings"],
  schedules: ["devices/actions", "operations"],
  settings: ["operations"],
  software: [],
  sync: ["settings"],
  tasks: ["operations", "schedules"],
  watchlists: ["devices/actions", "incidents", "operations", "rules", "settings"],
};

/** What each folder may import besides itself. A later row overrides an earlier one. */
const layers = {
  "lib/model": [],
  "lib/api": ["lib/model"],
  "lib/upstream": ["lib/model"],
  "lib/threads": ["lib/model"],
  "lib/db": ["lib/model", "lib/threads"],
  ...Object.fromEntries(
    server.map((folder, index) => [folder, [...belowServer, ...server.slice(0, index)]]),
  ),
  "lib/cli": ["lib/model", "lib/threads", "lib/server", "simulator"],
  "lib/client": ["lib/model", "lib/api"],
  ...Object.fromEntries(
    Object.entries(screens).map(([area, others]) => [
      `components/${area}`,
      [...browserLayers, ...sharedComponents, ...others.map((other) => `components/${other}`)],
    ]),
  ),
  ...Object.fromEntries(
    sharedComponents.map((folder) => [folder, [...browserLayers, ...sharedComponents]]),
  ),
  app: [
    "components",
    "lib/model",
    "lib/api",
    ...server.filter((one) => one !== "lib/server/start"),
  ],
  simulator: [],
};

function allowOnly(folder, allowed) {
  const patterns = [
    { regex: `^@/(?!(${allowed.join("|")})/)`, message: `Allowed here: ${allowed.join(", ")}.` },
    { regex: "^\\.\\./", message: "Import from another folder with @/." },
  ];
  if (folder !== "lib/db") {
    patterns.push({ regex: "^(kysely|pg|better-sqlite3)$", message: "SQL ends in lib/db." });
  }
  return {
    files: [`${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores([".next", "dist", "data", "test-results", "next-env.d.ts"]),
  globalIgnores(["**/*.mjs", "**/*.test.ts", "e2e", "testing"]),
  {
    files: ["**/*.{ts,tsx}"],
    languageOptions: { parser },
    plugins: { regexp, local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: {
      "local/no-import-cycle": "error",
      // Oxlint's version misses a read in a `catch` on a loop's next turn.
      "no-useless-assignment": "error",
      // Almost any text may be an attacker's, so no expression may take more than linear time.
      "regexp/no-super-linear-backtracking": ["error", { report: "potential" }],
      "regexp/no-super-linear-move": ["error", { ignorePartial: false }],
    },
  },
  // A new area can use no other until it has its place in `server`.
  allowOnly("lib/server", [...belowServer, "lib/server/core"]),
  Object.entries(layers).map(([folder, others]) =>
    allowOnly(folder, [...new Set([folder, ...others])]),
  ),
);
