import { Command } from "cmdk";
import { Search, Siren } from "lucide-react";
import type { ReactNode } from "react";
import { Untrusted } from "@/components/ui/untrusted";
import { listIncidents } from "@/lib/api/incidents";
import { incidentPath } from "@/lib/client/paths";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { keyOf } from "@/lib/model/held-list";
import { severityLabels, statusLabels, type Incident } from "@/lib/model/incident";
import type { ListPage } from "@/lib/model/list";
import { counted, labelOf } from "@/lib/model/words";

interface Matches {
  page?: ListPage<Incident>;
  error?: Error | null;
}

/** Nothing until the answer is for what is typed now, so that Enter never opens an older match. */
export function useIncidentMatches(search: string): Matches {
  const q = useDebounced(search, 150);
  const query = { q, account: useAccount(), limit: 8 };
  const { data, error } = useApiQuery(listIncidents, { query }, { enabled: q !== "", gcTime: 0 });
  return q === search ? { page: data, error } : {};
}

interface Props {
  search: string;
  matches: Matches;
  onGo: (path: string) => void;
}

export function PaletteIncidents({ search, matches: { page }, onGo }: Props): ReactNode {
  const account = useAccount();
  const listQuery = new URLSearchParams({ q: search, ...(account && { account }) });
  return (
    <Command.Group heading="Incidents">
      <Command.Item
        value="all matches"
        className="option"
        onSelect={() => onGo(`/incidents?${listQuery.toString()}`)}
      >
        <Search className="text-muted" />
        <span className="flex-1 truncate">List all that match “{search}”</span>
        <span className="text-muted">{page && counted(page.total, "incident")}</span>
      </Command.Item>
      {page?.items.map((incident) => (
        <Command.Item
          key={keyOf(incident)}
          value={keyOf(incident)}
          className="option"
          onSelect={() => onGo(withAccount(incidentPath(incident), account))}
        >
          <Siren className="text-muted" />
          <span className="flex-1 truncate">
            <Untrusted>{incident.summary}</Untrusted>
          </span>
          <span className="max-w-1/2 truncate text-muted">
            <Untrusted>
              {[
                ...incident.hosts.slice(0, 1),
                severityLabels[incident.severity],
                labelOf(statusLabels, incident.status),
              ].join(" · ")}
            </Untrusted>
          </span>
        </Command.Item>
      ))}
    </Command.Group>
  );
}
