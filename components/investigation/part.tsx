import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { ValueButtons } from "@/components/ui/findable";
import { MissingDataNote } from "@/components/ui/missing-data-note";
import { Time } from "@/components/ui/time";
import { useClock } from "@/lib/client/use-clock";
import type { Freshness } from "@/lib/model/lists/list";
import { mergedFreshness } from "@/lib/model/overview/figures";
import { MINUTE } from "@/lib/model/time/time";

const WORTH_SAYING_AFTER = 5 * MINUTE;

/** How old a reading is, once that matters. */
export function ReadAt({ of: { asOf } }: { of: Freshness }): ReactNode {
  const isOld = useClock((now) => asOf !== null && now - Date.parse(asOf) > WORTH_SAYING_AFTER);
  if (!isOld) return null;
  return (
    <span className="ml-auto shrink-0 pl-2 text-small/5 text-muted">
      read <Time value={asOf} as="ago" />
    </span>
  );
}

interface Props {
  icon: LucideIcon;
  title: string;
  /** For a title that is a value to copy or search for. */
  kind?: "host" | "user" | "hash" | "address";
  /** The data that it is based on. Anything missing from it is noted at the bottom. */
  restsOn: Freshness[];
  children: ReactNode;
}

/** What is known of one device, user, hash or address. */
export function Part({ icon: Icon, title, kind, restsOn, children }: Props): ReactNode {
  const mono = kind === "hash" || kind === "address";
  return (
    <div className="space-y-1.5 rounded-lg border px-3.5 py-3">
      <div className="flex items-center gap-2">
        <Icon />
        <h4 className="truncate font-semibold">
          <CellText mono={mono}>{title}</CellText>
        </h4>
        {kind && <ValueButtons label={`this ${kind}`} value={title} />}
      </div>
      {children}
      <MissingDataNote missing={mergedFreshness(restsOn).incomplete} />
    </div>
  );
}
