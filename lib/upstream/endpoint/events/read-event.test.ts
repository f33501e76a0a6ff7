import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { eventType, securityEvent } from "@/lib/model/events/event";
import { readEvent } from "./read-event";

const read = (type: string, raw: Record<string, unknown>) =>
  readEvent({ account: "A", id: `${type}-1` }, raw);

test("a time with no zone is UTC wherever the server runs", ({ onTestFinished }) => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(read("malware", { date: "2026-05-20T21:43:04" }).timestamp).toBe(
    "2026-05-20T21:43:04.000Z",
  );
});

test.for(["likelihood_of_being_malicious", "like_lihood_of_being_malicious"])(
  "a blocked program's codes are words, with %s",
  (field) => {
    const raw = { [field]: 3, event_type: 3, protection_mode: 3, action: 12, dwell_time: 1066.7 };

    expect(read("blockedProgram", raw)).toMatchObject({
      action: "unknown-12",
      details: { likelihood: "Very high", protectionMode: "Lock", dwellSeconds: 1067 },
    });
  },
);

test("malware is not called unlikely because of a zero that every record carries", () => {
  const raw = { likelihood_of_being_malicious: 0, reclassified_to_type: 0, lock_plus_rule_id: 0 };

  expect(read("malware", raw).details).toMatchObject({
    likelihood: null,
    reclassifiedAs: null,
    policyRule: null,
  });
});

const pairs = [{ tactic: "TA0011", technique: "T1105" }];

test.for([{ rule_mitre: pairs }, { rule_mitre: JSON.stringify(pairs) }])(
  "an indicator has its own actions, 1 as its worst risk, and named MITRE entries",
  (mitre) => {
    expect(read("indicatorOfAttack", { ...mitre, action: 1, rule_risk: 1 })).toMatchObject({
      action: "informed",
      details: { risk: "Critical" },
      mitre: [
        {
          tactic: { id: "TA0011", name: "Command and Control" },
          technique: { id: "T1105", name: "Ingress Tool Transfer" },
        },
      ],
    });
  },
);

test("a code that no table has is shown as unknown, with its number", () => {
  expect(read("intrusionAttempt", { network_activity_type: 99 }).name).toBe("Unknown (99)");
});

test("no value in any member keeps an event from being read", () => {
  const names = "date action rule_mitre local_endpoint dwell_time malware_category type path count";
  const raw = fc.dictionary(fc.constantFrom(...names.split(" ")), fc.jsonValue());
  fc.assert(
    fc.property(fc.constantFrom(...eventType.options), raw, (type, members) => {
      expect(securityEvent.parse(read(type, members)).type).toBe(type);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test.for([
  ["blockedProgram", { action: 0, was_run: false }, "blocked"],
  ["blockedProgram", { action: 0, was_run: true }, "allowed"],
  ["blockedProgram", { action: 15, was_run: false }, "allowedByUser"],
  ["blockedByPolicy", { action: 0, was_run: false }, "blocked"],
  ["intrusionAttempt", { action: 0 }, "blocked"],
  ["malware", { action: 0, was_run: false }, "allowed"],
] as const)("the action of a %s with %j is %s", ([type, raw, action]) => {
  expect(read(type, raw).action).toBe(action);
});

test("an intrusion attempt's `ip_address` is the victim's", () => {
  expect(read("intrusionAttempt", { ip_address: "10.0.0.5" })).toMatchObject({
    deviceAddress: "10.0.0.5",
    addresses: ["10.0.0.5"],
    details: { address: null },
  });
  const remote = { remote_endpoint: '{"ip_address":"203.0.113.8"}' };
  expect(read("intrusionAttempt", remote).details).toMatchObject({ address: "203.0.113.8" });
});

test.for([
  ["tactic: TA0006, technique: T1003", ["TA0006 T1003"]],
  ["[{tactic: TA0006, technique: T1003.001, T1110}]", ["TA0006 T1003.001", "TA0006 T1110"]],
  [
    ["T1003", "tactic: TA0040"],
    ["- T1003", "TA0040 -"],
  ],
  [{ tactic: "TA0006", technique: "T1003" }, ["TA0006 T1003"]],
  ["none", []],
])("MITRE entries are read from %j", ([rule_mitre, expected]) => {
  const { mitre } = read("indicatorOfAttack", { rule_mitre });
  const ids = mitre.map(({ tactic, technique }) => `${tactic?.id ?? "-"} ${technique?.id ?? "-"}`);
  expect(ids).toEqual(expected);
});

test("an antivirus detection has its hash in `file_info_discard`", () => {
  const [md5, sha256] = ["a1".repeat(16), "b2".repeat(32)];
  expect(read("virus", { file_info_discard: md5 })).toMatchObject({ hash: md5, sha256: null });
  expect(read("virus", { file_info_discard: sha256 })).toMatchObject({ hash: null, sha256 });
});

test("a blocked connection's rule and ends may be strings of JSON", () => {
  const raw = {
    firewall_rule_definition: '{"direction":1,"ports":"445"}',
    local_endpoint: '{"ip_address":"10.0.0.5","port":445}',
  };
  expect(read("blockedConnection", raw).details).toMatchObject({
    local: { address: "10.0.0.5", port: 445 },
    ruleDefinition: [
      { label: "Direction", value: "Incoming" },
      { label: "Ports", value: "445" },
    ],
  });
});
