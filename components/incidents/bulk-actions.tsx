import { ChevronDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Selection } from "@/components/table/use-selection";
import { Button } from "@/components/ui/button";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useMe } from "@/lib/client/me";
import { keyOf } from "@/lib/client/stable-list";
import { statusLabels } from "@/lib/model/incidents/incident";
import { AssigneeItems } from "./assignee-items";
import { BulkDialog, type BulkChange, type BulkDeed } from "./bulk-dialog";
import { sayObstacle } from "./use-incident-change";

const openStatuses = ["new", "viewed"] as const;

interface Props {
  selection: Selection;
  hasKeys: boolean;
}

export function BulkActions({ selection, hasKeys }: Props): ReactNode {
  const { targets, revisions, obstacle } = selection;
  const { email } = useMe();
  const [change, setChange] = useState<BulkChange | null>(null);

  const asSeen = (): BulkChange["targets"] =>
    targets.map((target) => ({ ...target, revision: revisions.get(keyOf(target)) }));
  const ask = (deed: BulkDeed): void =>
    obstacle ? sayObstacle(obstacle) : setChange({ deed, targets: asSeen() });
  const close = (): void => ask({ kind: "setStatus", options: { status: "closed" } });
  const assign = (assignee: string | null): void => ask({ kind: "assign", options: { assignee } });
  useHotkeys(hasKeys && targets.length > 0 ? { e: close, a: () => assign(email) } : {});

  const trigger = (label: string): ReactNode => (
    <Button unavailable={obstacle}>
      {label}
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger("Set status")} disabled={Boolean(obstacle)}>
        {openStatuses.map((status) => (
          <MenuItem key={status} onSelect={() => ask({ kind: "setStatus", options: { status } })}>
            {statusLabels[status]}
          </MenuItem>
        ))}
        <MenuItem onSelect={close}>{statusLabels.closed}</MenuItem>
      </Menu>
      <Menu trigger={trigger("Assign")} disabled={Boolean(obstacle)}>
        <AssigneeItems incidents={targets} onChoose={assign} />
      </Menu>
      <Button aria-keyshortcuts={hasKeys ? "e" : undefined} unavailable={obstacle} onClick={close}>
        Close…
        {hasKeys && <KeyHint>e</KeyHint>}
      </Button>
      {change && (
        <BulkDialog {...change} onSent={selection.clear} onClose={() => setChange(null)} />
      )}
    </>
  );
}
