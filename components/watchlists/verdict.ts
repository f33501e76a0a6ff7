import { counted, formatCount, inOneList } from "@/lib/model/text/words";
import { formatDate } from "@/lib/model/time/time-format";
import type { HitSummary, SubjectType } from "@/lib/model/watchlists/watchlist";

type Tally = Pick<HitSummary["devices"][number], "incidents" | "events" | "patches">;

/** "2 incidents and 1 event". Empty if there is no hit. */
export function tallyInWords({ incidents, events, patches }: Tally): string {
  return inOneList(
    [
      incidents > 0 && counted(incidents, "incident"),
      events > 0 && counted(events, "event"),
      patches > 0 && counted(patches, "unpatched CVE"),
    ].filter((part) => part !== false),
  );
}

interface Verdict {
  kind: "hit" | "unknown" | "none";
  title: string;
  detail: string;
}

/** Parapet holds detections and not all activity, so this never says that nobody is affected. */
export function verdictOf(
  { searched, indicatorsHit, devicesHit, accounts }: HitSummary,
  searchedIn: readonly SubjectType[],
  zone: string | undefined,
): Verdict {
  const readings = accounts.flatMap(({ sources }) => searchedIn.map((name) => sources[name]));
  const isWhole =
    readings.length > 0 &&
    readings.every(({ since, incomplete }) => since !== null && incomplete.length === 0);

  if (indicatorsHit > 0) {
    const total = (name: keyof Tally): number => accounts.reduce((sum, one) => sum + one[name], 0);
    const hits = tallyInWords({
      incidents: total("incidents"),
      events: total("events"),
      patches: total("patches"),
    });
    const affected = accounts.filter((one) => tallyInWords(one) !== "").length;
    const devices = devicesHit > 0 ? ` on ${counted(devicesHit, "device")}` : "";
    const where = accounts.length > 1 ? ` in ${affected} of ${accounts.length} accounts` : "";
    const more = isWhole ? "" : " Not everything could be read, so there may be more.";
    return {
      kind: "hit",
      title: `Found${devices}${where}`,
      detail: `${formatCount(indicatorsHit)} of ${counted(searched, "indicator")} matched ${hits}.${more}`,
    };
  }

  const sought = `No match for ${counted(searched, "indicator")}`;
  if (!isWhole) {
    return {
      kind: "unknown",
      title: "Not known: not everything could be read",
      detail: `${sought} in what was read. There may be some in the rest.`,
    };
  }
  // The latest start is the one that holds for every source. An empty source has no start.
  const since = accounts
    .flatMap(({ sources }) => [sources.incident, sources.event])
    .flatMap(({ since, asOf }) => (since === null || since === asOf ? [] : since))
    .sort()
    .at(-1);
  const patches = searchedIn.includes("device") ? ", nor among missing patches" : "";
  return {
    kind: "none",
    title: since
      ? `Not in detections since ${formatDate(Date.parse(since), zone)}${patches}`
      : `There are no detections to search${patches && ", and no missing patch matches"}`,
    detail: `${sought}. Parapet holds what was detected, not all activity.`,
  };
}
