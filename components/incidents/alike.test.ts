import { expect, test } from "vitest";
import { searchForAlike } from "./alike";

const bare = { rule: null, type: null, summary: 'Ran "it"', threatDetails: [], entities: [] };
const hash = { label: "MD5", kind: "hash", value: "5f1c" } as const;
const device = {
  id: "d",
  type: "endpoint" as const,
  name: null,
  actionPerformed: null,
  recommendedActions: [],
  threatDetails: [hash],
};

test.for([
  [{ rule: "Port scan", type: "IPS" }, 'rule:"Port scan"'],
  [{ rule: "PUP", threatDetails: [hash] }, "rule:PUP hash:5f1c"],
  [{ rule: "PUP", entities: [device] }, "rule:PUP hash:5f1c"],
  [{ rule: "* OR none" }, 'rule:"* OR none"'],
  [{ type: "IPS" }, 'type:IPS "Ran ""it"""'],
  [{ rule: "r".repeat(3_000) }, '"Ran ""it"""'],
] satisfies [object, string][])("incidents are alike by what they have (%#)", ([fields, terms]) => {
  expect(searchForAlike({ ...bare, ...fields })).toBe(`-status:closed ${terms}`);
});
