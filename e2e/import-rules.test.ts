import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function rulesBroken(filePath: string, imported: string) {
  const results = await eslint.lintText(`import type { A } from "${imported}";`, { filePath });
  return results.flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
}

test("an import that closes a cycle is refused, even if it is only of a type", async () => {
  expect(await rulesBroken("lib/server/core/settings.ts", "./context")).toEqual([
    "local/no-import-cycle",
  ]);
  expect(await rulesBroken("lib/server/core/new.ts", "./context")).toEqual([]);
});

test.for([
  ["lib/server/core/new.ts", "devices/mirror"],
  ["lib/server/core/new.ts", "start/resources"],
  ["lib/server/monitoring/new.ts", "start/resources"],
  ["app/new.ts", "start/resources"],
  ["lib/server/incidents/new.ts", "devices/mirror"],
  ["lib/server/unlisted/new.ts", "devices/mirror"],
] as const)("%s may not import %s", async ([file, imported]) => {
  expect(await rulesBroken(file, `@/lib/server/${imported}`)).toEqual(["no-restricted-imports"]);
});

test.for([
  ["lib/server/devices/new.ts", "incidents/mirror"],
  ["lib/server/start/new.ts", "devices/mirror"],
  ["lib/cli/new.ts", "start/resources"],
] as const)("%s may import %s", async ([file, imported]) => {
  expect(await rulesBroken(file, `@/lib/server/${imported}`)).toEqual([]);
});
