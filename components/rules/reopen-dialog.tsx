import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState, type ReactNode } from "react";
import { announceOperation } from "@/components/operations/announce";
import { rowHeight } from "@/components/table/use-row-window";
import { AccountMention } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { TickField } from "@/components/ui/tick-field";
import { Time } from "@/components/ui/time";
import { mostWithoutTyping, useCountConfirmation } from "@/components/ui/use-count-confirmation";
import { useSubmit } from "@/components/ui/use-submit";
import { requestOperation } from "@/lib/api/operations";
import type { ResponseOf } from "@/lib/api/route";
import type { getRuleUndo } from "@/lib/api/rules";
import { useRequestOperation } from "@/lib/client/use-request-operation";
import { limits } from "@/lib/model/limits";
import { keyOf } from "@/lib/model/lists/list";
import { counted } from "@/lib/model/text/words";

type Closed = ResponseOf<typeof getRuleUndo>["closed"]["items"][number];

interface ListProps {
  incidents: Closed[];
  unticked: ReadonlySet<Closed>;
  onChange: (unticked: ReadonlySet<Closed>) => void;
}

/** There may be thousands, so only those in view are in the page. */
function ClosedList({ incidents, unticked, onChange }: ListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not in use
  const virtualizer = useVirtualizer({
    count: incidents.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  function toggle(incident: Closed): void {
    const next = new Set(unticked);
    if (!next.delete(incident)) next.add(incident);
    onChange(next);
  }
  return (
    <div ref={scroller} className="max-h-64 overflow-y-auto border-t">
      <ul
        aria-label="Incidents"
        className="relative"
        style={{ height: virtualizer.getTotalSize() }}
      >
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const incident = incidents[index];
          if (!incident) return null;
          return (
            <li key={keyOf(incident)} className="absolute inset-x-0" style={{ top: start }}>
              <label className="flex h-9 cursor-pointer items-center gap-2 border-b px-px">
                <input
                  type="checkbox"
                  className="size-3.5 shrink-0 accent-accent"
                  checked={!unticked.has(incident)}
                  onChange={() => toggle(incident)}
                />
                <span className="flex-1 truncate">
                  <CellText>{incident.label}</CellText>
                </span>
                <span className="max-w-1/4 truncate text-muted">
                  <AccountMention id={incident.account} />
                </span>
                <Time quiet value={incident.at} as="brief" />
              </label>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

interface Props {
  incidents: Closed[];
  onClose: () => void;
}

export function ReopenDialog({ incidents, onClose }: Props): ReactNode {
  const { send } = useRequestOperation(requestOperation);
  const [unticked, setUnticked] = useState<ReadonlySet<Closed>>(new Set());
  const [reason, setReason] = useState("");
  const count = incidents.length - unticked.size;
  const confirmation = useCountConfirmation(count, { isNeeded: count > mostWithoutTyping });
  const title = `Reopen ${counted(count, "incident")}`;

  const form = useSubmit(async () => {
    const targets = incidents
      .filter((incident) => !unticked.has(incident))
      .map(({ account, id, revision }) => ({ account, id, revision }));
    const operation = await send({
      body: { kind: "setStatus", options: { status: "new" }, targets, reason },
    });
    if (!operation) return;
    announceOperation(operation);
    onClose();
  });

  return (
    <FormDialog
      form={{ ...form, isDirty: reason !== "" || unticked.size > 0 }}
      title={`${title}?`}
      description="They go back to the queue as new, and no rule closes them again."
      submitLabel={title}
      disabledReason={(count === 0 && "No incident is ticked.") || confirmation.disabledReason}
      besideButtons={confirmation.field}
      onClose={onClose}
    >
      <TickField
        checked={unticked.size === 0}
        onChange={(all) => setUnticked(new Set(all ? [] : incidents))}
      >
        All that the rule closed in this period
      </TickField>
      <ClosedList incidents={incidents} unticked={unticked} onChange={setUnticked} />
      <TextField
        label="Comment (optional, added to each)"
        maxLength={limits.commentCharacters}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
