import { useState, type ReactNode } from "react";
import { z } from "zod";
import { DeviceDialog } from "@/components/devices/actions/device-actions";
import { Button } from "@/components/ui/button";
import { CancelButton, Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import type { ResponseOf } from "@/lib/api/route";
import { getRuleUndo } from "@/lib/api/rules";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { typedTime } from "@/lib/model/devices/isolation-end";
import { isoTime, type RecordKey } from "@/lib/model/lists/list";
import type { Rule } from "@/lib/model/rules/rule";
import { ruleList } from "@/lib/model/rules/rule-lists";
import { reveal } from "@/lib/model/text/hidden-characters";
import { counted, formatCount } from "@/lib/model/text/words";
import { DAY, HOUR, toIso } from "@/lib/model/time/time";
import { ReopenDialog } from "./reopen-dialog";

type Undoable = ResponseOf<typeof getRuleUndo>["closed"];

/** The route, with its times as they are sent and not as the server has parsed them. */
const undoRoute = { ...getRuleUndo, query: z.object({ from: isoTime, to: isoTime }).partial() };

const periods = [
  { value: "hour", label: "The last hour", length: HOUR },
  { value: "day", label: "The last 24 hours", length: DAY },
  { value: "week", label: "The last 7 days", length: 7 * DAY },
  { value: "month", label: "The last 30 days", length: 30 * DAY },
  { value: "all", label: "All of its hits" },
  { value: "typed", label: "A period that I choose" },
];

interface Period {
  fields: ReactNode;
  /** Undefined until what is typed is a period. */
  query: z.infer<typeof undoRoute.query> | undefined;
}

function usePeriod(): Period {
  const zone = useTimeZone();
  const [openedAt] = useState(Date.now);
  const [chosen, setChosen] = useState("day");
  const [typed, setTyped] = useState({ from: "", to: "" });
  const select = (
    <SelectField label="Period" choices={periods} value={chosen} onChange={setChosen} />
  );
  if (chosen !== "typed") {
    const length = periods.find(({ value }) => value === chosen)?.length;
    return { fields: select, query: length ? { from: toIso(openedAt - length) } : {} };
  }

  const [from, to] = [typedTime(typed.from, zone), typedTime(typed.to, zone)];
  const isBackwards = from !== null && to !== null && to <= from;
  const fields = (
    <>
      {select}
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          type="datetime-local"
          label={`From (${zone ?? "local"})`}
          value={typed.from}
          onChange={(text) => setTyped({ ...typed, from: text })}
        />
        <TextField
          type="datetime-local"
          label={`To (${zone ?? "local"})`}
          value={typed.to}
          fieldError={isBackwards ? "The end must be after the start." : undefined}
          onChange={(text) => setTyped({ ...typed, to: text })}
        />
      </div>
    </>
  );
  if (from === null || to === null || isBackwards) return { fields, query: undefined };
  return { fields, query: { from: toIso(from), to: toIso(to) } };
}

const words = {
  closed: { noun: "incident", undone: "reopened", review: "Review and reopen…" },
  isolated: { noun: "device", undone: "released", review: "Review and release…" },
};

interface UndoableWorkProps {
  done: keyof typeof words;
  work: Undoable;
  onReview: () => void;
}

function UndoableWork({ done, work, onReview }: UndoableWorkProps): ReactNode {
  const { items, total, changedSince } = work;
  const { noun, undone, review } = words[done];
  if (total + changedSince === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-lg border bg-sunken px-3 py-2.5">
      <div className="min-w-0 flex-1 basis-52">
        <p className="font-medium">
          {total === 0 ? `No ${noun} is` : counted(total, `${noun} is`, `${noun}s are`)} still{" "}
          {done}.
        </p>
        <p className="text-muted">
          {changedSince > 0 && `${counted(changedSince, "was", "were")} ${undone} already. `}
          {items.length < total &&
            `One operation takes ${formatCount(items.length)}, so come back for the rest.`}
        </p>
      </div>
      {total > 0 && (
        <Button variant="primary" onClick={onReview}>
          {review}
        </Button>
      )}
    </div>
  );
}

interface Props {
  rule: Rule;
  onClose: () => void;
}

/** First the period, then a review of the targets as they were at the click. */
export function TakeBack({ rule, onClose }: Props): ReactNode {
  const { fields, query } = usePeriod();
  const [closed, setClosed] = useState<Undoable["items"]>();
  const [isolated, setIsolated] = useState<RecordKey[]>();
  const { data, error, refetch } = useApiQuery(
    undoRoute,
    { params: { id: rule.id }, query },
    { enabled: query !== undefined && !closed && !isolated, follows: ruleList.name, gcTime: 0 },
  );
  if (closed) return <ReopenDialog incidents={closed} onClose={onClose} />;
  if (isolated) return <DeviceDialog kind="release" targets={isolated} onClose={onClose} />;

  const found = query && !error ? data : undefined;
  const isEmpty = ({ total, changedSince }: Undoable): boolean => total + changedSince === 0;
  return (
    <Dialog size="medium" title={`Take back the work of “${reveal(rule.name)}”`} onClose={onClose}>
      <p className="-mt-2.5 text-muted">
        Reopen what it closed, or release what it isolated, in one operation in your name.
      </p>
      {rule.mode === "on" && (
        <Notice tone="warning">The rule is still on, and goes on acting on what arrives.</Notice>
      )}
      {fields}
      {query && error && (
        <ReadFailure what="what the rule did" reason={error.message} onRetry={refetch} />
      )}
      {query && !error && !data && <Loading>Reading what the rule did…</Loading>}
      {found && (
        <>
          {isEmpty(found.closed) && isEmpty(found.isolated) && (
            <p role="status">It closed and isolated nothing in this period.</p>
          )}
          <UndoableWork
            done="closed"
            work={found.closed}
            onReview={() => setClosed(found.closed.items)}
          />
          <UndoableWork
            done="isolated"
            work={found.isolated}
            onReview={() =>
              setIsolated(found.isolated.items.map(({ account, id }) => ({ account, id })))
            }
          />
        </>
      )}
      <div className="flex justify-end border-t pt-3">
        <CancelButton />
      </div>
    </Dialog>
  );
}
