import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/facts";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { ReadFailure } from "@/components/ui/read-failure";
import { useDebounced } from "@/lib/client/use-debounced";
import {
  timelineKindLabels as labels,
  type TimelineKind,
} from "@/lib/model/investigation/device-timeline";
import type { RecordKey } from "@/lib/model/lists/list";
import { inOneList } from "@/lib/model/text/words";
import { TimelineEntry } from "./timeline-entry";
import { useDeviceScans } from "./use-device-scans";
import { useDeviceTimeline } from "./use-device-timeline";

const kinds: readonly TimelineKind[] = ["incident", "event", "operation", "scan"];

/** Each costs calls to the upstream. An older scan's result is a click away, on its task. */
const SCANS_READ = 5;

/** "incidents, events and scans" */
function named(some: readonly TimelineKind[], word: "and" | "or"): string {
  const names = kinds.filter((kind) => some.includes(kind)).map((kind) => labels[kind]);
  return inOneList(names, word).toLowerCase();
}

interface FilterProps {
  offered: readonly TimelineKind[];
  chosen: TimelineKind | null;
  onChoose: (kind: TimelineKind | null) => unknown;
}

function KindFilter({ offered, chosen, onChoose }: FilterProps): ReactNode {
  return (
    <div role="group" aria-label="Kind" className="flex -space-x-px">
      {[null, ...offered].map((kind) => (
        <Button
          key={kind ?? "all"}
          variant={kind === chosen ? "active" : "plain"}
          aria-pressed={kind === chosen}
          className="not-first:rounded-l-none not-last:rounded-r-none focus-visible:z-10 aria-pressed:z-10"
          onClick={() => void onChoose(kind)}
        >
          {kind === null ? "All" : labels[kind]}
        </Button>
      ))}
    </div>
  );
}

export function DeviceTimeline({ device }: { device: RecordKey }): ReactNode {
  const [chosen, choose] = useQueryState("timeline", parseAsStringLiteral(kinds));
  const timeline = useDeviceTimeline(device, chosen ?? undefined);
  const { data, error, isPlaceholderData } = timeline;
  const entries = data?.pages.flatMap(({ items }) => items) ?? [];
  const { withheld = [], incomplete = [] } = data?.pages[0] ?? {};
  const offered = kinds.filter((kind) => !withheld.includes(kind));
  const shown = offered.filter((kind) => (chosen ?? kind) === kind);

  const started = entries.flatMap((entry) => (entry.kind === "scan" && entry.taskId) || []);
  // Someone who steps through the list does not wait for each device's scans.
  const hasStayed = useDebounced(true, 250, false);
  const scans = useDeviceScans([device], {
    limit: SCANS_READ,
    enabled: hasStayed && started.length > 0,
    version: started[0],
  });
  const scanFailure = scans.error?.message ?? scans.data?.find((scan) => scan.error)?.error;

  const partial = incomplete.map(({ kind }) => kind);
  const isEmpty = data && !isPlaceholderData && entries.length === 0 && shown.length > 0;
  return (
    <Section title="Timeline">
      {data && offered.length > 1 && (
        <KindFilter offered={offered} chosen={chosen} onChoose={choose} />
      )}
      {error && (
        <ReadFailure what="its timeline" reason={error.message} onRetry={timeline.refetch} />
      )}
      {!data && !error && <Loading>Loading its timeline…</Loading>}
      <MissingDataList missing={incomplete}>
        Some {named(partial, "and")} may be missing.
      </MissingDataList>
      {isEmpty && partial.length === 0 && (
        <p className="text-muted">No {named(shown, "or")} on record.</p>
      )}
      <ol aria-label="Timeline" aria-busy={isPlaceholderData} className="-mx-2 empty:hidden">
        {entries.map((entry) => (
          <TimelineEntry
            key={`${entry.kind} ${entry.id}`}
            account={device.account}
            entry={entry}
            scan={scans.data?.find(
              ({ taskId }) => entry.kind === "scan" && entry.taskId === taskId,
            )}
          />
        ))}
      </ol>
      {timeline.hasNextPage && (
        <Button
          unavailable={timeline.isFetchingNextPage && "They are being read."}
          onClick={() => void timeline.fetchNextPage()}
        >
          Show older
        </Button>
      )}
      {scanFailure && started.length > 0 && (
        <ReadFailure what="the result of every scan" reason={scanFailure} onRetry={scans.refetch} />
      )}
      {withheld.length > 0 && (
        <p className="text-muted">Your role may not see its {named(withheld, "or")}.</p>
      )}
      {data && shown.includes("scan") && (
        <p className="text-muted">Only operations and scans from Parapet are known.</p>
      )}
    </Section>
  );
}
