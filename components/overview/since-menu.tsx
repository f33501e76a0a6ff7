import { useQuery } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { parseAsIsoDateTime, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { TextField } from "@/components/ui/labelled-field";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useSubmit } from "@/components/ui/use-submit";
import { recordVisit } from "@/lib/api/overview";
import { call } from "@/lib/client/call";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { typedTime } from "@/lib/model/devices/isolation-end";
import { invalid } from "@/lib/model/problem";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { formatBrief } from "@/lib/model/time/time-format";

export interface Since {
  /** Undefined until the last visit has been read. */
  time: string | undefined;
  /** "Since 09:41 UTC" */
  label: string;
  isLastVisit: boolean;
  /** Null goes back to the last visit. */
  choose: (time: number | null) => void;
}

const ago = (length: number): number => Math.floor((Date.now() - length) / MINUTE) * MINUTE;

export function useSince(): Since {
  const zone = useTimeZone();
  const [chosen, setChosen] = useQueryState(
    "since",
    parseAsIsoDateTime.withOptions({ history: "push" }),
  );
  // Each call tells the server that this visit goes on. Only the first sets the time.
  const visit = useQuery({
    queryKey: [recordVisit.path],
    queryFn: ({ signal }) => call(recordVisit, {}, signal),
    refetchInterval: MINUTE,
    gcTime: 0,
  });
  const [dayBefore] = useState(() => toIso(ago(DAY)));
  const [lastVisit, setLastVisit] = useState<string | null>();
  if (lastVisit === undefined && !visit.isPending) setLastVisit(visit.data?.lastVisit ?? null);

  const time = chosen?.toISOString() ?? (lastVisit === null ? dayBefore : lastVisit);
  return {
    time,
    label: useClock((now) => `Since ${time ? formatBrief(Date.parse(time), now, zone) : "…"}`),
    isLastVisit: time !== undefined && time === lastVisit,
    choose: (next) => void setChosen(next === null ? null : new Date(next)),
  };
}

function TimeDialog({ since, onClose }: { since: Since; onClose: () => void }): ReactNode {
  const zone = useTimeZone();
  const [text, setText] = useState("");
  const form = useSubmit(() => {
    const time = typedTime(text, zone);
    if (time === null || time > Date.now()) throw invalid("since", "is not in the past");
    since.choose(time);
    onClose();
  });
  return (
    <FormDialog form={form} title="Since when?" submitLabel="Show what happened" onClose={onClose}>
      <TextField
        type="datetime-local"
        label={`Since (${zone ?? "local"})`}
        value={text}
        fieldError={form.errors.since && "Enter a day and a time that have passed."}
        onChange={(typed) => {
          setText(typed);
          form.clearErrors();
        }}
      />
    </FormDialog>
  );
}

const lengths = {
  "8 hours ago": 8 * HOUR,
  "24 hours ago": DAY,
  "3 days ago": 3 * DAY,
  "7 days ago": 7 * DAY,
  "30 days ago": 30 * DAY,
};

export function SinceMenu({ since }: { since: Since }): ReactNode {
  const [isTyping, setTyping] = useState(false);
  const trigger = (
    <Button>
      {since.label}
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Menu align="end" trigger={trigger}>
        <MenuItem onSelect={() => since.choose(null)}>My last visit</MenuItem>
        {Object.entries(lengths).map(([label, length]) => (
          <MenuItem key={label} onSelect={() => since.choose(ago(length))}>
            {label}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem onSelect={() => setTyping(true)}>Another time…</MenuItem>
      </Menu>
      {isTyping && <TimeDialog since={since} onClose={() => setTyping(false)} />}
    </>
  );
}
