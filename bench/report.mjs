const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3));
/** Near its limit a figure gets one more digit, or a miss could print as the limit itself. */
const against = (value, most) =>
  Math.abs(value - most) < most / 10 ? Number(value.toPrecision(3)) : round(value);

const seconds = (ms) => `${round(ms / 1_000)} s`;

/** `empty` is the time of an empty request, at that size or in turn with what is measured. */
function latency({ median, p95 }, empty) {
  const times = `${round(median)}, ${round(p95)} ms`;
  return empty ? `${times} (${round(median / empty)}×, ${round(p95 / empty)}×)` : times;
}

const storm = ({ ms, processorSeconds }) =>
  `${seconds(ms)}, ${round(processorSeconds)} s of processor time`;

const load = (name) => ({
  targets: ({ errors, p95 }, empty) => [
    [name, "errors", errors, 0],
    ["", "× empty, 95th", p95 / empty, 10],
  ],
  figures: (times, empty) => ({ [name]: latency(times, empty) }),
});

const requestNames = {
  floor: "An empty request",
  incidents: "First page of incidents",
  lastIncidents: "Last page of incidents",
  devices: "First page of devices",
  lastDevices: "Last page of devices",
  search: "New text search, with facets",
  program: "Search for a program",
  cve: "Search for a CVE",
  detail: "An incident's detail, live",
  directDetail: "The same, straight from the simulator",
  context: "An incident's context",
};

const previewNames = {
  narrow: "Preview of a narrow close rule",
  broad: "Preview of a broad close rule",
  contain: "Preview of a contain rule",
};

const mapped = (names, cell) =>
  Object.fromEntries(Object.entries(names).map(([key, name]) => [name, cell(key)]));

/**
 * The rows of each step, from its result and the time of an empty request. A target is a name, a unit,
 * the figure and the most that it may be. Targets also get the result at the usual size, if both ran.
 */
const rows = {
  sync: {
    targets: (sync, empty, usual) => [
      ["Lists during the first sync", "× empty, 95th", sync.lists.p95 / empty, 30],
      ["First full sync", "× fewest calls", sync.calls / sync.fewestCalls, 1.2],
      ["", "× fewest, with the polls meanwhile", (sync.calls + sync.polls) / sync.fewestCalls, 1.2],
      usual && ["", "× usual size", sync.ms / usual.ms, 12],
    ],
    figures: (sync, empty) => ({
      "Lists during the first sync": latency(sync.lists, empty),
      "First full sync": `${seconds(sync.ms)}, ${sync.calls} calls (fewest ${sync.fewestCalls}), ${sync.polls} for polls`,
      "Its processor time": `${round(sync.processorSeconds)} s`,
      "A pass of the devices": seconds(sync.devicePass.ms),
      Records: sync.records,
    }),
  },
  requests: {
    targets(times, empty, usual) {
      const ratio = (key, unit, to, most) => [
        requestNames[key],
        unit,
        times[key].median / to,
        most,
      ];
      const page = (key, last) => [
        ratio(key, "× empty", empty, 4),
        usual && ["", "× usual size", times[key].median / usual[key].median, 2],
        ["", "× baseline", times[key].median / times.baseline[key], 0.1],
        ratio(last, "× first", times[key].median, 1.5),
      ];
      return [
        ...page("incidents", "lastIncidents"),
        ...page("devices", "lastDevices"),
        ...["search", "program", "cve"].map((key) => ratio(key, "× empty", empty, 20)),
        ratio("detail", "× baseline", times.directDetail.median, 1.15),
      ];
    },
    figures: (times, empty) => mapped(requestNames, (key) => latency(times[key], empty)),
  },
  analysts: load("50 analysts"),
  analystsInPass: load("50 analysts, in a pass of the devices"),
  browser: {
    targets: ({ scriptKb, longTasks, shift }) => [
      ["The queue in Chromium", "kB of script", scriptKb, 350],
      ["", "long tasks", longTasks, 0],
      ["", "layout shift", shift, 0.01],
    ],
    figures: () => ({}),
  },
  memory: {
    targets: ({ mb }) => [["Memory, syncing and exporting", "MB", mb, 600]],
    figures: ({ ms, mb }) => ({ "A sync and five exports": `${seconds(ms)}, ${round(mb)} MB` }),
  },
  cases: {
    targets: ({ toCase, smallStorm, largeStorm, open, floor }) => [
      ["A new incident is in its case", "s, slowest", toCase.slowest / 1_000, 1],
      [
        "A storm of 10,000 with one hash",
        "× one of 1,000",
        largeStorm.processorSeconds / smallStorm.processorSeconds,
        12,
      ],
      ["Opening a case of 1,000", "× empty", open.median / floor.median, 20],
    ],
    figures: ({ toCase, smallStorm, largeStorm, open }) => ({
      "From a poll to a case": latency(toCase),
      "Opening a case of 1,000": latency(open),
      "A storm of 1,000": storm(smallStorm),
      "A storm of 10,000": storm(largeStorm),
    }),
  },
  rules: {
    targets: ({ quiet, inPass, previews }) => [
      ["From an incident to its isolation", "s, 95th", quiet.whole.p95 / 1_000, 7],
      ["", "s after the poll, 95th", quiet.afterPoll.p95 / 1_000, 1],
      ["The same, in a full pass", "s, 95th", inPass.whole.p95 / 1_000, 7],
      ["", "s after the poll, 95th", inPass.afterPoll.p95 / 1_000, 1],
      ...Object.entries(previewNames).map(([key, name]) => [
        name,
        "× empty",
        previews[key].median / previews.floor.median,
        50,
      ]),
    ],
    figures: ({ quiet, inPass, previews }) => ({
      "From an incident to its isolation": latency(quiet.whole),
      "From the poll to the isolation": latency(quiet.afterPoll),
      "From an incident to its isolation, in a full pass": latency(inPass.whole),
      "From the poll to the isolation, in a full pass": latency(inPass.afterPoll),
      ...mapped(previewNames, (key) => latency(previews[key], previews.floor.median)),
    }),
  },
  watchlists: {
    targets: ({ floor, advisory, tenth, whole, watched, unwatched, oneMb, tenMb }) => [
      ["A sweep for 300 indicators", "× empty", advisory.median / floor.median, 100],
      ["A sweep for 50,000", "× one for 5,000", whole.median / tenth.median, 15],
      ["A watchlist of 50,000", "% more processor time", 100 * (watched / unwatched - 1), 10],
      ["Reading 10 MB of prose", "× 1 MB", tenMb / oneMb, 12],
    ],
    figures: (result) => ({
      "A sweep for 300 indicators": latency(result.advisory, result.floor.median),
      "A sweep for 5,000": latency(result.tenth),
      "A sweep for 50,000": latency(result.whole),
      "5,000 incidents arrive": `${round(result.unwatched)} s of processor time`,
      "The same, with a watchlist of 50,000": `${round(result.watched)} s of processor time`,
      "Reading 1 MB of prose": seconds(result.oneMb),
      "Reading 10 MB of prose": seconds(result.tenMb),
      "The slowest empty request meanwhile": `${round(result.slowestMeanwhile)} ms`,
    }),
  },
  reports: {
    targets: ({ tenth, whole, meanwhile, floor }) => [
      ["200 reports", "× 20", whole / tenth, 12],
      ...load("50 analysts, while reports are made").targets(meanwhile, floor.median),
    ],
    figures: ({ tenth, whole, meanwhile, floor }) => ({
      "20 reports": seconds(tenth),
      "200 reports": seconds(whole),
      "50 analysts, while reports are made": latency(meanwhile, floor.median),
    }),
  },
};

const table = (lines) =>
  [lines[0], lines[0].map(() => "---"), ...lines.slice(1)]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

/** Markdown, as docs/performance.md holds it. The targets are judged at the last of the sizes. */
export function report(sizes) {
  const judged = sizes.at(-1);
  const usual = sizes.length > 1 ? sizes[0] : undefined;
  const steps = Object.keys(judged.results);
  const verdicts = steps
    .flatMap((step) => rows[step].targets(judged.results[step], judged.empty, usual?.results[step]))
    .filter(Boolean)
    .map(([name, unit, value, most]) => [
      name,
      `${against(value, most)} ${unit}`,
      most,
      value <= most ? "holds" : "**missed**",
    ]);
  const figures = steps.flatMap((step) => {
    const columns = sizes.map(({ results, empty }) =>
      results[step] ? rows[step].figures(results[step], empty) : {},
    );
    return Object.keys(columns.at(-1)).map((name) => [
      name,
      ...columns.map((column) => column[name] ?? ""),
    ]);
  });
  const headings = sizes.map(({ size }) => size[0].toUpperCase() + size.slice(1));
  return [
    table([[`At the ${judged.size} size`, "Measured", "At most", "Target"], ...verdicts]),
    table([["Median, 95th percentile (× an empty request)", ...headings], ...figures]),
  ].join("\n\n");
}
