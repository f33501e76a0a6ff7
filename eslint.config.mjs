import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import regexp from "eslint-plugin-regexp";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { noImportCycle } from "./scripts/no-import-cycle.mjs";

const tests = ["**/*.test.ts", "e2e/**", "testing/**"];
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
  branding: ["settings"],
  cases: ["containment", "devices", "incidents", "investigation", "operations"],
  connections: ["operations", "settings"],
  containment: ["devices/actions", "operations"],
  devices: ["events", "operations", "patches", "schedules", "software"],
  events: [],
  incidents: ["containment", "investigation", "operations"],
  investigation: ["devices", "events", "patches"],
  mfa: ["auth"],
  notifications: ["operations", "settings"],
  operations: [],
  overview: ["incidents", "risk"],
  patches: ["devices/actions", "settings"],
  people: ["settings"],
  reports: ["operations"],
  risk: ["operations", "patches"],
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
    ignores: tests,
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores([".next", "dist", "data", "test-results", "next-env.d.ts"]),
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: tests,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-unsafe-type-assertion": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      eqeqeq: "error",
    },
  },
  {
    files: tests.map((pattern) => [pattern, "**/*.ts"]),
    extends: [typescript.configs.recommended],
    // Playwright and Vitest read a fixture's dependencies from its first parameter, even if empty.
    rules: { "no-empty-pattern": "off" },
  },
  {
    // Almost any text may be an attacker's, so no expression may take more than linear time.
    files: ["**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { regexp },
    rules: {
      "regexp/no-super-linear-backtracking": ["error", { report: "potential" }],
      "regexp/no-super-linear-move": ["error", { ignorePartial: false }],
    },
  },
  {
    files: ["components/**", "lib/client/**"],
    extends: [reactHooks.configs.flat.recommended],
  },
  {
    files: ["{app,components,lib,simulator}/**/*.{ts,tsx}"],
    ignores: tests,
    plugins: { local: { rules: { "no-import-cycle": noImportCycle } } },
    rules: { "local/no-import-cycle": "error" },
  },
  // A new area can use no other until it has its place in `server`.
  allowOnly("lib/server", [...belowServer, "lib/server/core"]),
  Object.entries(layers).map(([folder, others]) =>
    allowOnly(folder, [...new Set([folder, ...others])]),
  ),
);
