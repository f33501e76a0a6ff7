import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { CellText } from "@/components/ui/cell-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { watchlistPath } from "@/lib/model/record-paths";

/** The watchlists that an incident is on, and for which of their indicators. */
export function ListedOn({ watchlists }: Pick<IncidentDetail, "watchlists">): ReactNode {
  if (watchlists.length === 0) return null;
  return (
    <ul aria-label="Watchlists" className="rounded-lg border border-warning/30 px-3 py-1">
      {watchlists.map(({ id, name, indicators }, index) => (
        <li key={id ?? index} className="flex items-center gap-2 py-1">
          <Eye className="text-warning" />
          <span className="max-w-2/3 shrink-0 truncate font-medium">
            {id === null || name === null ? (
              "On a watchlist"
            ) : (
              <>
                On the watchlist{" "}
                <TextLink href={watchlistPath(id)}>
                  <Untrusted>{name}</Untrusted>
                </TextLink>
              </>
            )}
          </span>{" "}
          <span className="truncate">
            <CellText mono quiet>
              {indicators.join(", ")}
            </CellText>
          </span>
        </li>
      ))}
    </ul>
  );
}
