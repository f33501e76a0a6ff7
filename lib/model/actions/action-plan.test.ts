import { expect, test } from "vitest";
import type { ActionRequest } from "@/lib/model/commands";
import type { Entity, IncidentDetail } from "@/lib/model/incidents/incident";
import { approvalReason } from "@/lib/model/operations/operation-rules";
import { permissionsOf, type Role } from "@/lib/model/people/people";
import { planAccountAction, planIncidentAction } from "./action-plan";

const md5 = "5f1c09ab77e24d0c9b3e61a8d2f04c17";
const entity = (
  id: string,
  type: Entity["type"],
  recommendedActions: Entity["recommendedActions"] = [],
): Entity => ({
  id,
  type,
  name: null,
  device: null,
  actionPerformed: null,
  recommendedActions,
  threatDetails: [],
});
const pc = entity("pc", "endpoint", [
  { command: "wipe", parameters: { depth: 2 } },
  { command: "deleteFile", parameters: { md5: "a" } },
  { command: "deleteFile", parameters: { md5: "b" } },
]);
const incidentWith = (...entities: Entity[]) =>
  ({
    id: "1",
    entities,
    threatDetails: [{ label: "Remote", value: "2001:db8::7", kind: "address" }],
  }) as IncidentDetail;
const incident = incidentWith(pc, entity("fw", "appliance"));
const block = (address: unknown) => ({ command: "blockAddress", parameters: { address } });
const connection = { srcAddr: "192.0.2.1", srcPort: "50123", dstAddr: "203.0.113.9", dstPort: 443 };

test.for([
  [" 203.0.113[.]9 ", "203.0.113.9"],
  ["203(.)0(.)113(.)9", "203.0.113.9"],
  ["2001[:]db8[:][:]7", "2001:db8::7"],
  ["[2001:db8::7]", "2001:db8::7"],
])("the address %j is sent as %s", ([typed, sent]) => {
  expect(planAccountAction(block(typed)).parameters).toEqual({ address: sent });
});

test("ports are sent as numbers, and a hash in lower case", () => {
  expect(
    planAccountAction({ command: "blockConnection", parameters: connection }).parameters,
  ).toMatchObject({ srcPort: 50_123, dstPort: 443 });
  const stop = { command: "killProcess", entityId: "pc", parameters: { md5: md5.toUpperCase() } };
  expect(planIncidentAction(incident, stop)).toMatchObject({
    command: "blockProcess",
    parameters: { md5 },
  });
});

test.for<[ActionRequest, string]>([
  ...[
    "203.0.113.256",
    "203.0.113",
    "010.0.0.1",
    "203.0.113.0/24",
    "bad.example",
    "1::2::3",
    "",
  ].map((address): [ActionRequest, string] => [
    block(address),
    "parameters.address: is not an IPv4 or IPv6 address",
  ]),
  [{ command: "blockAddress" }, "parameters.address: is required"],
  [
    { command: "blockConnection", parameters: { ...connection, dstPort: 65_536 } },
    "parameters.dstPort: is not a port",
  ],
  [
    { command: "blockConnection", parameters: { ...connection, dstPort: "https" } },
    "parameters.dstPort: is not a port",
  ],
  [
    { command: "deleteFile", entityId: "pc", parameters: { md5: `${md5}0` } },
    "parameters.md5: is not an MD5 hash",
  ],
  [{ command: "deleteFile", entityId: "pc" }, "parameters.md5: is required"],
  [
    { command: "isolate", entityId: "pc", parameters: { all: true } },
    "parameters.all: is not known here",
  ],
  [{ command: "isolate" }, "entityId: is required"],
  [
    { command: "isolate", entityId: "someone-elses" },
    "entityId: is not one of this incident's entities",
  ],
  [
    { command: "isolate", entityId: "fw" },
    "entityId: is an appliance, and isolate acts on an endpoint",
  ],
  [{ command: "isolat", entityId: "pc" }, 'Did you mean "isolate"?'],
  [{ command: "wipe", entityId: "pc", parameters: { depth: 9 } }, 'there is no command "wipe"'],
])("%j is refused", ([request, message]) => {
  expect(() => planIncidentAction(incident, request)).toThrow(message);
});

test("a recommended command needs no rule of Parapet's", () => {
  expect(planIncidentAction(incident, { command: "wipe", entityId: "pc" })).toMatchObject({
    parameters: { depth: 2 },
    recommended: true,
  });
});

test.for([
  [
    "a file on its own entity",
    planIncidentAction(incident, { command: "deleteFile", entityId: "pc", parameters: { md5 } }),
    false,
  ],
  ["any address on its own appliance", planIncidentAction(incident, block("203.0.113.9")), false],
  [
    "its own address, with no appliance",
    planIncidentAction(incidentWith(pc), block("2001:DB8:0::7")),
    false,
  ],
  [
    "a stranger's address, with no appliance",
    planIncidentAction(incidentWith(pc), block("203.0.113.9")),
    true,
  ],
  [
    "isolating a device of unknown type",
    planIncidentAction(incident, { command: "isolate", entityId: "pc" }),
    true,
  ],
  ["a release", planIncidentAction(incident, { command: "unIsolate", entityId: "pc" }), true],
  ["the whole account", planAccountAction(block("203.0.113.9")), true],
] as const)("who waits for an admin: %s", ([, options, analystWaits]) => {
  const waits = (role: Role) =>
    approvalReason(
      { permissions: permissionsOf({ role, scope: "all" }), twoPersonRule: false },
      { kind: "action", options },
    ) !== null;
  expect([waits("analyst"), waits("responder"), waits("admin")]).toEqual([
    analystWaits,
    false,
    false,
  ]);
});
