import { ChevronDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Selection } from "@/components/table/use-selection";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useMe } from "@/lib/client/me";
import { statusLabels } from "@/lib/model/incidents/incident";
import { keyOf } from "@/lib/model/lists/list";
import type { IncidentSpec } from "@/lib/model/operations/incident-change-title";
import { AssigneeItems } from "./assignee-items";
import { BulkDialog, type BulkChange } from "./bulk-dialog";
import { sayDisabledReason } from "./use-incident-change";

const CaseMenu = deferred(async () => (await import("./case-menu")).CaseMenu);

const openStatuses = ["new", "viewed"] as const;

interface Props {
  selection: Selection;
  hasKeys: boolean;
}

export function BulkActions({ selection, hasKeys }: Props): ReactNode {
  const { targets, revisions, disabledReason } = selection;
  const { email } = useMe();
  const [change, setChange] = useState<BulkChange | null>(null);

  const asSeen = (): BulkChange["targets"] =>
    targets.map((target) => ({ ...target, revision: revisions.get(keyOf(target)) }));
  const ask = (spec: IncidentSpec): void =>
    disabledReason ? sayDisabledReason(disabledReason) : setChange({ spec, targets: asSeen() });
  const close = (): void => ask({ kind: "setStatus", options: { status: "closed" } });
  const assign = (assignee: string | null): void => ask({ kind: "assign", options: { assignee } });
  useHotkeys(hasKeys && targets.length > 0 ? { e: close, a: () => assign(email) } : {});

  const trigger = (label: string): ReactNode => (
    <Button unavailable={disabledReason}>
      {label}
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger("Set status")} disabled={Boolean(disabledReason)}>
        {openStatuses.map((status) => (
          <MenuItem key={status} onSelect={() => ask({ kind: "setStatus", options: { status } })}>
            {statusLabels[status]}
          </MenuItem>
        ))}
        <MenuItem onSelect={close}>{statusLabels.closed}</MenuItem>
      </Menu>
      <Menu trigger={trigger("Assign")} disabled={Boolean(disabledReason)}>
        <AssigneeItems incidents={targets} onChoose={assign} />
      </Menu>
      <CaseMenu selection={selection} />
      <Button
        aria-keyshortcuts={hasKeys ? "e" : undefined}
        unavailable={disabledReason}
        onClick={close}
      >
        Close…
        {hasKeys && <KeyHint>e</KeyHint>}
      </Button>
      {change && (
        <BulkDialog {...change} onSent={selection.clear} onClose={() => setChange(null)} />
      )}
    </>
  );
}
