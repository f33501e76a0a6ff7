import type { ReactNode } from "react";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { getSyncProgress } from "@/lib/api/sync";
import { useApiQuery } from "@/lib/client/use-api-query";
import { ACCOUNTS_REVISION } from "@/lib/model/connections/account";
import { SECOND } from "@/lib/model/time/time";

const MAX_NAMED = 4;

/** One bar for the first read of new accounts. It asks again only while there is one. */
export function FirstReadBar(): ReactNode {
  const { data } = useApiQuery(
    getSyncProgress,
    {},
    {
      follows: ACCOUNTS_REVISION,
      refetchInterval: ({ state }) => (state.data?.percent === 100 ? false : 2 * SECOND),
    },
  );
  if (!data || data.percent === 100) return null;
  const { percent, reading } = data;
  const rest =
    reading.length > MAX_NAMED
      ? "The newest come first"
      : `Still to come: ${reading.join(", ").toLowerCase()}`;
  return (
    <section
      aria-label="First sync"
      className="flex flex-wrap items-center justify-center gap-x-3 gap-y-1 border-t px-4 py-1.5 text-small"
    >
      <strong className="font-semibold">First sync</strong>
      <div className="w-40">
        <SegmentedBar
          total={100}
          done={percent}
          text={`${percent}%`}
          segments={[{ name: "read", count: percent, colour: "bg-accent" }]}
        />
      </div>
      <span className="text-muted tabular-nums">
        {percent}% read, so figures may rise. {rest}.
      </span>
    </section>
  );
}
