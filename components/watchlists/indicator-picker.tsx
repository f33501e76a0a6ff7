import { useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import { refang } from "@/lib/model/search/fold";
import { counted, formatCount } from "@/lib/model/text/words";
import { indicatorLabels, indicatorType } from "@/lib/model/watchlists/indicator";
import { LongList } from "./long-list";
import type { Candidate } from "./read-advisory";

const plurals = {
  hash: "Hashes",
  address: "Addresses",
  domain: "Domains",
  url: "URLs",
  cve: "CVEs",
};

export function UnusedNotes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone="warning">
      <p className="font-medium">Not everything could be used.</p>
      {notes.map((note) => (
        <p key={note}>
          <Untrusted>{note}</Untrusted>
        </p>
      ))}
    </Notice>
  );
}

interface Props {
  items: readonly Candidate[];
  /** One for each item. */
  ticks: readonly boolean[];
  /** Limits the list's height. */
  className?: string;
  onChange: (ticks: boolean[]) => void;
}

/** Indicators by type, each ticked or not. Those in doubt lead their type, so that they are seen. */
export function IndicatorPicker({ items, ticks, className, onChange }: Props): ReactNode {
  const [search, setSearch] = useState("");
  const [onlyUnticked, setOnlyUnticked] = useState<readonly boolean[]>();
  const groups = useMemo(() => {
    const numbered = items.map((item, index) => ({ ...item, index }));
    return indicatorType.options
      .map((type) => ({
        type,
        members: numbered
          .filter((item) => item.type === type)
          .sort((one, other) => Number(one.selected) - Number(other.selected)),
      }))
      .filter(({ members }) => members.length > 0);
  }, [items]);
  // The filter holds the ticks as they were, so that a row does not vanish as it is ticked.
  const rows = useMemo(() => {
    const wanted = refang(search.trim()).toLowerCase();
    return groups
      .flatMap(({ members }) => members)
      .filter(({ value, index }) => !onlyUnticked?.[index] && value.toLowerCase().includes(wanted));
  }, [groups, search, onlyUnticked]);

  return (
    <div className="space-y-2">
      <ul aria-label="Types" className="flex flex-wrap gap-2">
        {groups.map(({ type, members }) => {
          const count = members.filter(({ index }) => ticks[index]).length;
          return (
            <li key={type} className="flex items-center gap-1 rounded-md border pr-2.5">
              <Checkbox
                label={plurals[type]}
                checked={count === members.length || (count > 0 && "mixed")}
                onClick={() =>
                  onChange(
                    items.map((item, index) =>
                      item.type === type ? count < members.length : ticks[index] === true,
                    ),
                  )
                }
              />
              <span className="-ml-1 font-medium">{plurals[type]}</span>{" "}
              <span className="text-muted">
                {formatCount(count)} of {formatCount(members.length)}
              </span>
            </li>
          );
        })}
      </ul>
      <div className="flex gap-2">
        <input
          type="search"
          aria-label="Find an indicator"
          placeholder="Find an indicator"
          className="h-7.5 min-w-0 flex-1 field px-2.5"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          // Enter here means "find", and must not send a form.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <Button
          variant={onlyUnticked ? "active" : "plain"}
          aria-pressed={onlyUnticked !== undefined}
          onClick={() => setOnlyUnticked(onlyUnticked ? undefined : ticks)}
        >
          Only unticked
        </Button>
      </div>
      {rows.length > 0 && (
        <LongList key={search} label="Indicators" rows={rows} className={className}>
          {({ type, value, reason, index }, tabIndex) => (
            <>
              <Checkbox
                label={value}
                checked={ticks[index] === true}
                tabIndex={tabIndex}
                onClick={() => onChange(ticks.with(index, !ticks[index]))}
              />
              <span className="w-14 text-muted">{indicatorLabels[type]}</span>
              <span className="min-w-0 flex-1 truncate">
                <CellText mono>{value}</CellText>
              </span>
              {reason !== null && (
                <span className="pr-2 text-small text-caution @max-2xl:w-full @max-2xl:pb-1.5 @max-2xl:pl-10">
                  <Untrusted>{reason}</Untrusted>
                </span>
              )}
            </>
          )}
        </LongList>
      )}
      {rows.length < items.length && (
        <p role="status" className="text-muted">
          {counted(rows.length, "indicator is", "indicators are")} shown. Ticked ones that are
          hidden still count.
        </p>
      )}
    </div>
  );
}
