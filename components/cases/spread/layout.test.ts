import fc from "fast-check";
import { expect, test } from "vitest";
import type { CaseDevice, CaseIncident } from "@/lib/model/cases/case";
import { caseDevice, caseIncident } from "@/testing/spread";
import { graphOf } from "./graph";
import { foldName, stateCounts } from "./lane-words";
import { layOut } from "./layout";
import { nextStop } from "./use-stops";

const frame = { width: 900, rowHeight: 48, zone: "UTC", opened: new Set<string>() };
const address = "203.0.113.57";
const sameFileAs = (incident: string) => ({
  because: [{ kind: "hash" as const, value: "ab", incident }],
});

function drawn(devices: CaseDevice[], incidents: CaseIncident[], more = {}) {
  return layOut(graphOf({ devices, incidents, response: { devices: [], addresses: [] } }, []), {
    ...frame,
    ...more,
  });
}

const ransomware = {
  devices: [caseDevice("LT-1", "laptop"), caseDevice("WS-2"), caseDevice("SRV", "server")],
  incidents: [
    caseIncident("a", null, 0, { because: [{ kind: "device", value: "LT-1", device: "lt-1" }] }),
    caseIncident("b", "WS-2", 10, { because: [{ kind: "file", value: "inv.exe", incident: "d" }] }),
    caseIncident("c", "SRV", 30, {
      because: [
        { kind: "hash", value: "ab", incident: "d" },
        { kind: "device", value: "LT-1", device: "LT-1", incident: "d", byText: true },
      ],
    }),
    caseIncident("d", "LT-1", 45, { ...sameFileAs("c"), severity: "critical", user: "ana" }),
  ],
};
const response = {
  devices: [],
  addresses: [{ address, state: "none" as const, incidents: ["a"] }],
};

test("a firewall's incident is on the lane of the device that it is about, which is seen first", () => {
  const { lanes, points } = graphOf({ ...ransomware, response }, []);
  expect(points[0].lane).toBe("device LT-1");
  expect(lanes.map(({ name, isFirst, users, state }) => [name, isFirst, users, state])).toEqual([
    [address, false, [], "none"],
    ["LT-1", true, ["ana"], "unknown"],
    ["WS-2", false, [], "unknown"],
    ["SRV", false, [], "unknown"],
  ]);
});

test("only the links that join the lanes are drawn, each with its label", () => {
  const { labels } = layOut(graphOf({ ...ransomware, response }, []), frame);
  expect(labels.filter(({ of }) => of === "line").map(({ text }) => text)).toEqual([
    "names the address",
    "names LT-1",
    "inv.exe",
  ]);
});

test.each([
  ["destination", "outbound, 48 times", 27],
  ["source", "inbound, 48 times", 60],
] as const)("the arrow follows the connection when the address is its %s", (end, label, y) => {
  const connections = [{ incident: "a", address, end, occurrences: 48 }];
  const [line] = layOut(graphOf({ ...ransomware, response }, connections), frame).lines;
  expect([line.link.label, line.corners.at(-1)?.y]).toEqual([label, y]);
});

test("a new incident soon after the last moves none of the marks", () => {
  const { devices, incidents } = ransomware;
  const places = (more: CaseIncident[]) =>
    drawn(devices, [...incidents, ...more])
      .marks.filter(({ key }) => key !== "e")
      .map(({ left, top }) => [left, top]);
  expect(places([caseIncident("e", "WS-2", 48)])).toEqual(places([]));
});

test("the axis is in the person's zone, and keeps to its hours when the clocks go back", () => {
  const ticks = (minutes: number[], zone: string) =>
    drawn(
      [caseDevice("A")],
      minutes.map((at) => caseIncident(`${at}`, "A", at)),
      { zone, width: 500 },
    ).ticks.map(({ text }) => text);
  expect(ticks([0, 100, 200], "Asia/Kathmandu")).toEqual(["15:00", "16:00", "17:00", "18:00"]);
  expect(ticks([1500, 2300, 3100, 3900], "Europe/Berlin")).toEqual([
    "12:00",
    "25 Oct, 00:00",
    "12:00",
    "26 Oct, 00:00",
  ]);
});

test("days of quiet are cut out of the axis, so that each burst can be read", () => {
  const times = [0, 5, 10, 15, 20, 4400, 4405];
  const { breaks, marks } = drawn(
    [caseDevice("A")],
    times.map((at) => caseIncident(`${at}`, "A", at)),
  );
  expect(breaks.map(({ text }) => text)).toEqual(["3 d later"]);
  expect(marks).toHaveLength(7);
});

test("200 devices fold by kind around the first and the worst, and a fold opens in place", () => {
  const devices = Array.from({ length: 200 }, (_, n) =>
    caseDevice(`PC-${n}`, n === 9 ? "server" : n % 2 ? "laptop" : "workstation"),
  );
  const incidents = Array.from({ length: 1_000 }, (_, n) =>
    caseIncident(`${n}`, `PC-${Math.floor(n / 5)}`, n / 10, {
      ...sameFileAs(`${n - 1}`),
      severity: n === 500 ? "critical" : "high",
    }),
  );
  const states = devices.slice(0, 50).map(({ key }, n) => ({
    key,
    state: n < 10 ? ("isolated" as const) : ("none" as const),
    isProtected: false,
    users: [],
  }));
  const graph = graphOf({ devices, incidents, response: { devices: states, addresses: [] } }, []);
  const names = (opened: string[]) =>
    layOut(graph, { ...frame, opened: new Set(opened) }).rows.map((row) =>
      row.type === "fold" ? foldName(row.lanes) : row.lanes[0].name,
    );
  expect(names([])).toEqual(["PC-0", "99 laptops", "98 workstations", "PC-9", "PC-100"]);
  expect(names(["fold laptop"]).slice(0, 4)).toEqual(["PC-0", "99 laptops", "PC-1", "PC-3"]);

  const { rows, lines, marksByRow } = layOut(graph, frame);
  expect(stateCounts(rows[1].lanes).map(({ text }) => text)).toEqual([
    "20 not isolated",
    "75 unknown",
    "4 isolated",
  ]);
  expect(lines).toHaveLength(4);
  expect(marksByRow.slice(0, 2).map((marks) => marks.map(({ text }) => text))).toEqual([
    ["1–5"],
    ["×495"],
  ]);
});

test("the arrow keys go along a row, and up or down to the nearest mark", () => {
  const stops = [
    { key: "name", row: 0, x: -1 },
    { key: "early", row: 0, x: 10 },
    { key: "late", row: 0, x: 500 },
    { key: "empty", row: 1, x: -1 },
    { key: "below", row: 2, x: 400 },
  ];
  const go = (index: number, key: string) => nextStop(stops, stops[index], key)?.key;
  expect([go(1, "ArrowLeft"), go(1, "ArrowRight"), go(1, "ArrowDown"), go(1, "ArrowUp")]).toEqual([
    "name",
    "late",
    "below",
    "early",
  ]);
  expect([go(4, "ArrowUp"), go(0, "ArrowDown"), go(0, "Tab")]).toEqual([
    "late",
    "empty",
    undefined,
  ]);
});

const anyCase = fc.record({
  deviceCount: fc.constantFrom(1, 2, 5, 12, 200),
  minutes: fc.constantFrom(0, 1, 60, 7 * 24 * 60, 900 * 24 * 60),
  width: fc.integer({ min: 120, max: 1400 }),
  zone: fc.constantFrom("UTC", "Asia/Kathmandu", "Europe/Berlin"),
  opened: fc.subarray(["fold laptop", "fold workstation"]),
  incidents: fc.array(
    fc.record({
      device: fc.option(fc.nat(), { freq: 10 }),
      // The power makes bursts.
      at: fc.nat(1_000).map((share) => (share / 1_000) ** 6),
      other: fc.nat(),
      summary: fc.string({ unit: "grapheme", maxLength: 60 }),
    }),
    { minLength: 1, maxLength: 120, size: "max" },
  ),
});

test("in any case, each incident is in one mark, and nothing overlaps or leaves the frame", () => {
  fc.assert(
    fc.property(anyCase, ({ deviceCount, minutes, width, zone, opened, incidents: drafts }) => {
      const devices = Array.from({ length: deviceCount }, (_, n) =>
        caseDevice(`PC-${n}`, ["workstation", "laptop", "server"][n % 3]),
      );
      const incidents = drafts
        .toSorted((one, other) => one.at - other.at)
        .map(({ device, at, other, summary }, n) =>
          caseIncident(
            `${n}`,
            device === null ? null : `PC-${device % deviceCount}`,
            at * minutes,
            {
              ...sameFileAs(`${other % drafts.length}`),
              summary,
            },
          ),
        );
      const addresses = [{ address, state: "none" as const, incidents: ["0", "3"] }];
      const graph = graphOf({ devices, incidents, response: { devices: [], addresses } }, []);
      const { marks, labels, lines, ticks, breaks, height } = layOut(graph, {
        ...frame,
        width,
        zone,
        opened: new Set(opened),
      });

      const held = marks.flatMap(({ points }) => points.map(({ incident }) => incident.id));
      expect(held.sort()).toEqual(incidents.map(({ id }) => id).sort());

      const axis = [...ticks, ...breaks].map((tick) => ({ ...tick, top: height, height: 16 }));
      const edges = [...marks, ...labels, ...axis].map((box) => [
        box.left,
        box.left + box.width,
        box.top,
        box.top + box.height,
      ]);
      const overlapping = edges.filter(([left, right, top, bottom], n) =>
        edges.slice(n + 1).some(([l, r, t, b]) => left < r && l < right && top < b && t < bottom),
      );
      expect(overlapping).toEqual([]);
      const corners = lines.flatMap((line) => line.corners.map(({ x, y }) => [x, x, y, y]));
      const outside = [...edges, ...corners].filter(
        ([left, right, top, bottom]) =>
          !(left >= 0 && right <= width && top >= 0 && (top === height || bottom <= height)),
      );
      expect(outside).toEqual([]);
      expect(ticks.length).toBeGreaterThan(0);
    }),
    { seed: 57, numRuns: 150 },
  );
});
