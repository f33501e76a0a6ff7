import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import { listAssignees } from "@/lib/api/incidents";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { RecordKey } from "@/lib/model/lists/list";

interface Props {
  incidents: RecordKey[];
  /** The current assignee, if known. Null means unassigned. */
  current?: string | null;
  onChoose: (assignee: string | null) => void;
}

/** A menu of the people who can work in the account of every one of these incidents. */
export function AssigneeItems({ incidents, current, onChoose }: Props): ReactNode {
  const me = useMe().email;
  const { data, error } = useApiQuery(listAssignees, {});
  const needed = [...new Set(incidents.map(({ account }) => account))];
  const others = (data?.items ?? []).filter(
    ({ email, accounts }) => email !== me && needed.every((account) => accounts.includes(account)),
  );
  const item = (assignee: string | null): ReactNode => (
    <MenuItem key={assignee} onSelect={() => assignee !== current && onChoose(assignee)}>
      <span className="flex-1 truncate">
        <Untrusted>{assignee ?? "Nobody"}</Untrusted>
        {assignee === me && <span className="text-muted"> (you)</span>}
      </span>
      {assignee === current && <Check role="img" aria-label="Current" />}
    </MenuItem>
  );
  return (
    <>
      {item(me)}
      {item(null)}
      {(!data || others.length > 0) && <MenuSeparator />}
      {!data && <MenuLabel>{error?.message ?? "Finding the others…"}</MenuLabel>}
      {others.map(({ email }) => item(email))}
    </>
  );
}
