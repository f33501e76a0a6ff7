const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3));
/** Near its limit a figure gets one more digit, or a miss could print as the limit itself. */
const against = (value, most) =>
  Math.abs(value - most) < most / 10 ? Number(value.toPrecision(3)) : round(value);

/** Each target: what is measured, its figure at the large size, and the most that it may be. */
function targets(usual, large) {
  const floor = large.floor.median;
  const { toCase, smallStorm, largeStorm, open } = large.cases;
  const page = (name, last) => [
    [`First page of ${name}`, "× empty", large[name].median / floor, 4],
    ["", "× usual size", large[name].median / usual[name].median, 2],
    ["", "× baseline", large[name].median / large.baseline[name], 0.1],
    [`Last page of ${name}`, "× first", large[last].median / large[name].median, 1.5],
  ];
  return [
    ...page("incidents", "lastIncidents"),
    ...page("devices", "lastDevices"),
    ["New text search, with facets", "× empty", large.search.median / floor, 20],
    ["Search for a program", "× empty", large.program.median / floor, 20],
    ["Search for a CVE", "× empty", large.cve.median / floor, 20],
    [
      "An incident's detail, live",
      "× baseline",
      large.detail.median / large.directDetail.median,
      1.15,
    ],
    ["50 analysts", "errors", large.analysts.errors, 0],
    ["", "× empty, 95th", large.analysts.p95 / floor, 10],
    ["The same, in a pass of the devices", "errors", large.analystsInPass.errors, 0],
    ["", "× empty, 95th", large.analystsInPass.p95 / floor, 10],
    ["Lists during the first sync", "× empty, 95th", large.sync.lists.p95 / floor, 30],
    ["First full sync", "× usual size", large.sync.ms / usual.sync.ms, 12],
    ["", "× fewest calls", large.sync.calls / large.sync.fewestCalls, 1.2],
    [
      "",
      "× fewest, with the polls meanwhile",
      (large.sync.calls + large.sync.polls) / large.sync.fewestCalls,
      1.2,
    ],
    ["A new incident is in its case", "s, slowest", toCase.slowest / 1_000, 1],
    [
      "A storm of 10,000 with one hash",
      "× one of 1,000",
      largeStorm.processorSeconds / smallStorm.processorSeconds,
      12,
    ],
    ["Opening a case of 1,000", "× empty", open.median / large.cases.floor.median, 20],
    ["Memory, syncing and exporting", "MB", large.memory.mb, 600],
    ["The queue in Chromium", "kB of script", large.browser.scriptKb, 350],
    ["", "long tasks", large.browser.longTasks, 0],
    ["", "layout shift", large.browser.shift, 0.01],
  ];
}

const timings = {
  "An empty request": (size) => size.floor,
  "First page of incidents": (size) => size.incidents,
  "Last page of incidents": (size) => size.lastIncidents,
  "First page of devices": (size) => size.devices,
  "Last page of devices": (size) => size.lastDevices,
  "New text search, with facets": (size) => size.search,
  "Search for a program": (size) => size.program,
  "Search for a CVE": (size) => size.cve,
  "An incident's detail, live": (size) => size.detail,
  "The same, straight from the simulator": (size) => size.directDetail,
  "An incident's context": (size) => size.context,
  "50 analysts": (size) => size.analysts,
  "The same, in a pass of the devices": (size) => size.analystsInPass,
  "Lists during the first sync": (size) => size.sync.lists,
};

const table = (rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

/** Markdown, as docs/performance.md holds it. */
export function report(usual, large) {
  const verdicts = targets(usual, large).map(([name, unit, value, most]) => [
    name,
    `${against(value, most)} ${unit}`,
    most,
    value <= most ? "holds" : "**missed**",
  ]);
  const both = (name, cell) => [name, cell(usual), cell(large)];
  const times = Object.entries(timings).map(([name, of]) =>
    both(name, (size) => {
      const { median, p95 } = of(size);
      const floors = (ms) => round(ms / size.floor.median);
      return `${round(median)}, ${round(p95)} ms (${floors(median)}×, ${floors(p95)}×)`;
    }),
  );
  const { toCase, smallStorm, largeStorm, open } = large.cases;
  const latency = ({ median, p95 }) => `${round(median)}, ${round(p95)} ms`;
  const storm = ({ ms, processorSeconds }) =>
    `${round(ms / 1_000)} s, ${round(processorSeconds)} s of processor time`;
  return [
    table([["At the large size", "Measured", "At most", "Target"], ...verdicts]),
    table([
      ["Median, 95th percentile (× an empty request)", "Usual", "Large"],
      ...times,
      both(
        "First full sync",
        ({ sync }) =>
          `${round(sync.ms / 1_000)} s, ${sync.calls} calls (fewest ${sync.fewestCalls}), ${sync.polls} for polls`,
      ),
      both("Its processor time", ({ sync }) => `${round(sync.processorSeconds)} s`),
      both("A pass of the devices", ({ devicePass }) => `${round(devicePass.ms / 1_000)} s`),
      both(
        "A sync and five exports",
        ({ memory }) => `${round(memory.ms / 1_000)} s, ${round(memory.mb)} MB`,
      ),
      ["From a poll to a case", "", latency(toCase)],
      ["Opening a case of 1,000", "", latency(open)],
      ["A storm of 1,000", "", storm(smallStorm)],
      ["A storm of 10,000", "", storm(largeStorm)],
      both("Records", ({ records }) => records),
    ]),
  ].join("\n\n");
}
