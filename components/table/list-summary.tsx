import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { ListView } from "@/lib/client/list-reads";
import type { StableList } from "@/lib/client/stable-list";
import { useAsOf } from "@/lib/client/use-as-of";
import { useClock } from "@/lib/client/use-clock";
import { counted, formatCount } from "@/lib/model/text/words";
import type { GridDefinition } from "./grid-definition";

interface Props<Item> {
  definition: GridDefinition<Item>;
  view: ListView;
  held: StableList<Item>;
}

/** "214 open · updated 3 s ago" */
export function ListSummary<Item>({ definition, view, held }: Props<Item>): ReactNode {
  const { route, opensOn, oldAfter } = definition;
  const { name, mirror = name, noun } = route.list;
  const asOf = useAsOf(mirror, view.account, held.asOf);
  const isOld = useClock((now) => asOf !== null && now - Date.parse(asOf) > oldAfter);
  if (asOf === null && held.total === 0) return <p className="text-muted">not read yet</p>;
  return (
    <p className="max-w-full truncate text-muted">
      {view.q === opensOn?.q
        ? `${formatCount(held.total)} ${opensOn.adjective}`
        : counted(held.total, noun.one, noun.many)}
      {asOf !== null && (
        <>
          {" · "}
          <span className={clsx(isOld && "font-medium text-warning")}>
            <span className="@max-4xl:sr-only">updated </span>
            <Time value={asOf} as="ago" />
          </span>
        </>
      )}
    </p>
  );
}
