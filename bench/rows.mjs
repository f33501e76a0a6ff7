// What the tables say of each step.
import { PREVIOUS } from "./previous.mjs";

export const round = (value) => Number(value.toPrecision(value < 100 ? 2 : 3));

const duration = (ms) => (ms < 1_000 ? `${round(ms)} ms` : `${round(ms / 1_000)} s`);
const processorMs = ({ processorSeconds }) => 1_000 * processorSeconds;
const processor = (result) => `${duration(processorMs(result))} of processor time`;

/** `empty` is the time of an empty request, at that size or in turn with what is measured. */
function latency({ median, p95 }, empty) {
  const times = `${round(median)}, ${round(p95)} ms`;
  return empty ? `${times} (${round(median / empty)}×, ${round(p95 / empty)}×)` : times;
}

/** A target that one time is at most so many times another. */
const ratio = (name, ms, other, otherMs, most) => [
  name,
  duration(ms),
  ms / otherMs,
  `× ${other} (${duration(otherMs)})`,
  most,
];
const limit = (name, value, unit, most) => [name, "", value, unit, most];
const within = (name, ms, seconds) => limit(name, ms / 1_000, "s", seconds);

const load = (name) => ({
  targets: ({ errors, p95 }, empty) => [
    ratio(`${name}, 95th percentile`, p95, "empty", empty, 10),
    limit("", errors, "errors", 0),
  ],
  figures: (times, empty) => ({ [name]: latency(times, empty) }),
});

const listNames = {
  incidents: "First page of incidents",
  lastIncidents: "Last page of incidents",
  devices: "First page of devices",
  lastDevices: "Last page of devices",
};

const searchNames = {
  search: "New text search, with facets",
  program: "Search for a program",
  cve: "Search for a CVE",
};

const detailNames = {
  detail: "An incident's detail, live",
  directDetail: "The same, straight from the simulator",
  context: "An incident's context",
};

const previewNames = {
  narrow: "Preview of a narrow close rule",
  broad: "Preview of a broad close rule",
  contain: "Preview of a contain rule",
};

const latencies = (names, times, empty) =>
  Object.fromEntries(
    Object.entries(names).map(([key, name]) => [name, latency(times[key], empty)]),
  );

const onPostgres = (name, ms, sqliteMs) =>
  ratio(`${name}, on PostgreSQL`, ms, "SQLite", sqliteMs, 2);

function requestsOnPostgres(names, all, postgres, sqlite) {
  if (!postgres) return [];
  return [
    ...Object.entries(names).map(([key, name]) =>
      onPostgres(name, postgres[key].median, sqlite[key].median),
    ),
    onPostgres(`Processor time of ${all}`, processorMs(postgres), processorMs(sqlite)),
  ];
}

/**
 * The rows of each step, from its result and the time of an empty request. Targets also get the
 * step's result at the usual size, on PostgreSQL and of the previous build, where those ran.
 */
export const rows = {
  sync: {
    targets(sync, empty, { usual, postgres, previous }) {
      const [name, ms] = ["Processor time of the first sync", processorMs(sync)];
      const calls = (what, count) => [
        what,
        `${count} calls`,
        count / sync.fewestCalls,
        "× fewest",
        1.2,
      ];
      return [
        previous && ratio(name, ms, PREVIOUS, processorMs(previous), 0.5),
        usual && ratio(name, ms, "usual size", processorMs(usual), 11),
        within("The newest incidents and all devices", sync.usableMs, 30),
        ratio("Lists during the first sync, 95th percentile", sync.lists.p95, "empty", empty, 10),
        calls("Calls of the first sync", sync.calls),
        calls("The same, with the polls meanwhile", sync.calls + sync.polls),
        postgres && onPostgres("The first sync", postgres.ms, sync.ms),
        postgres && onPostgres(name, processorMs(postgres), ms),
      ];
    },
    figures: (sync, empty) => ({
      "The first sync": `${duration(sync.ms)}, ${processor(sync)}`,
      "Its calls": `${sync.calls}, and ${sync.polls} for polls`,
      "The fewest calls": sync.fewestCalls,
      "The newest incidents and all devices": duration(sync.usableMs),
      "Lists during the first sync": latency(sync.lists, empty),
      "A pass of the devices": sync.devicePass && duration(sync.devicePass.ms),
      Records: sync.records,
    }),
  },
  lists: {
    targets(times, empty, { usual, postgres }) {
      const page = (key, last) => [
        ratio(listNames[key], times[key].median, "empty", empty, 4),
        usual && ratio("", times[key].median, "usual size", usual[key].median, 2),
        ratio("", times[key].median, "baseline", times.baseline[key], 0.1),
        ratio(listNames[last], times[last].median, "first", times[key].median, 1.5),
      ];
      return [
        ...page("incidents", "lastIncidents"),
        ...page("devices", "lastDevices"),
        ...requestsOnPostgres(listNames, "the lists", postgres, times),
      ];
    },
    figures: (times, empty) => latencies({ floor: "An empty request", ...listNames }, times, empty),
  },
  searches: {
    targets: (times, empty, { postgres }) => [
      ...Object.entries({ search: 10, program: 20, cve: 20 }).map(([key, most]) =>
        ratio(searchNames[key], times[key].median, "empty", empty, most),
      ),
      ...requestsOnPostgres(searchNames, "the searches", postgres, times),
    ],
    figures: (times, empty) => latencies(searchNames, times, empty),
  },
  details: {
    targets: ({ detail, directDetail }) => [
      ratio(detailNames.detail, detail.median, "baseline", directDetail.median, 1.15),
    ],
    figures: (times, empty) => latencies(detailNames, times, empty),
  },
  analysts: load("50 analysts"),
  analystsInPass: load("50 analysts, in a pass of the devices"),
  browser: {
    targets: ({ scriptKb, longTasks, shift }) => [
      limit("The queue in Chromium", scriptKb, "kB of script", 350),
      limit("", longTasks, "long tasks", 0),
      limit("", shift, "layout shift", 0.01),
    ],
    figures: () => ({}),
  },
  memory: {
    targets: ({ mb }) => [limit("Memory, syncing and exporting", mb, "MB", 700)],
    figures: ({ ms, mb }) => ({ "A sync and five exports": `${duration(ms)}, ${round(mb)} MB` }),
  },
  cases: {
    targets: ({ toCase, smallStorm, largeStorm, open, floor }) => [
      within("A new incident is in its case, slowest", toCase.slowest, 1),
      ratio(
        "Processor time of a storm of 10,000",
        processorMs(largeStorm),
        "one of 1,000",
        processorMs(smallStorm),
        12,
      ),
      ratio("Opening a case of 1,000", open.median, "empty", floor.median, 20),
    ],
    figures: ({ toCase, smallStorm, largeStorm, open }) => ({
      "From a poll to a case": latency(toCase),
      "Opening a case of 1,000": latency(open),
      "A storm of 1,000": `${duration(smallStorm.ms)}, ${processor(smallStorm)}`,
      "A storm of 10,000": `${duration(largeStorm.ms)}, ${processor(largeStorm)}`,
    }),
  },
  watchlists: {
    targets: ({ floor, advisory, tenth, whole, watched, unwatched, oneMb, tenMb }) => [
      ratio("A sweep for 300 indicators", advisory.median, "empty", floor.median, 100),
      ratio("A sweep for 50,000", whole.median, "one for 5,000", tenth.median, 15),
      ratio(
        "Processor time of 5,000 incidents, with a watchlist of 50,000",
        1_000 * watched,
        "without",
        1_000 * unwatched,
        1.1,
      ),
      ratio("Reading 10 MB of prose", tenMb, "1 MB", oneMb, 12),
    ],
    figures: (result) => ({
      "A sweep for 300 indicators": latency(result.advisory, result.floor.median),
      "A sweep for 5,000": latency(result.tenth),
      "A sweep for 50,000": latency(result.whole),
      "The slowest empty request while 10 MB is read": duration(result.slowestMeanwhile),
    }),
  },
  rules: {
    targets: ({ quiet, inPass, previews }) => [
      within("From an incident to its isolation, 95th percentile", quiet.whole.p95, 7),
      within("From the poll", quiet.afterPoll.p95, 1),
      within("From an incident, in a full pass", inPass.whole.p95, 7),
      within("From the poll, in a full pass", inPass.afterPoll.p95, 1),
      ...Object.entries(previewNames).map(([key, name]) =>
        ratio(name, previews[key].median, "empty", previews.floor.median, 50),
      ),
    ],
    figures: ({ quiet, inPass, previews }) => ({
      "From an incident to its isolation": latency(quiet.whole),
      "From the poll to the isolation": latency(quiet.afterPoll),
      "From an incident to its isolation, in a full pass": latency(inPass.whole),
      "From the poll to the isolation, in a full pass": latency(inPass.afterPoll),
      ...latencies(previewNames, previews, previews.floor.median),
    }),
  },
  reports: {
    targets: ({ tenth, whole, meanwhile, floor }) => [
      ratio("200 reports", whole, "20 reports", tenth, 12),
      ...load("50 analysts, while reports are made").targets(meanwhile, floor.median),
    ],
    figures: ({ meanwhile, floor }) =>
      load("50 analysts, while reports are made").figures(meanwhile, floor.median),
  },
};
