import { useState } from "react";
import { nextRowKey, type StableRow } from "@/lib/client/stable-list";
import type { ListUrl } from "./use-list-url";

/** Asks the grid to bring a row into view. Each new object is a new request. */
export interface Reveal {
  key: string;
  focus: boolean;
}

/** The row that the keys act on. While the side panel is open, it is the one in the panel. */
export interface RowCursor {
  key: string | null;
  /** -1 if there is no such row, as when a link opens a record that the list does not hold. */
  index: number;
  /** The key of the next row that still matches. */
  upcoming: string | undefined;
  reveal: Reveal | null;
  scrollTo: (key: string) => void;
  /** Follows the focus. */
  rest: (key: string) => void;
  moveTo: (index: number) => void;
  /** Moves on to the upcoming row, or else leaves the panel. */
  advance: () => void;
  open: (key: string) => void;
  dismiss: () => void;
}

export function useRowCursor(
  rows: StableRow<unknown>[],
  { open, setOpen }: Pick<ListUrl, "open" | "setOpen">,
): RowCursor {
  const [resting, setResting] = useState<string | null>(null);
  const [reveal, setReveal] = useState<Reveal | null>(null);
  const key = open ?? resting;
  const index = rows.findIndex((row) => row.key === key);
  const next = rows.findIndex((row, place) => place > index && !row.departed);

  // However the panel came to close, Back included, the focus returns to its row.
  const [wasOpen, setWasOpen] = useState(open);
  if (open !== wasOpen) {
    setWasOpen(open);
    setResting(open ?? wasOpen);
    if (open === null && wasOpen !== null) setReveal({ key: wasOpen, focus: true });
  }

  // When a refresh takes its row away, the cursor goes to the nearest one that stayed.
  const [earlierRows, setEarlierRows] = useState(rows);
  if (rows !== earlierRows) {
    setEarlierRows(rows);
    if (open === null && key !== null && index === -1)
      setResting(nextRowKey(key, earlierRows, rows));
  }

  function moveTo(wanted: number): void {
    const row = rows[Math.max(0, Math.min(wanted, rows.length - 1))];
    if (!row) return;
    setResting(row.key);
    setReveal({ key: row.key, focus: open === null });
    if (open !== null) setOpen(row.key, "replace");
  }

  return {
    key,
    index,
    upcoming: rows[next]?.key,
    reveal,
    moveTo,
    scrollTo: (key) => setReveal({ key, focus: false }),
    rest: setResting,
    advance: () => {
      if (next !== -1) moveTo(next);
      else if (open !== null) setOpen(null);
    },
    open: (key) => setOpen(key, open === null ? "push" : "replace"),
    dismiss: () => setOpen(null),
  };
}
