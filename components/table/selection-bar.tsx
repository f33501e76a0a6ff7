import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import type { StableList } from "@/lib/client/stable-list";
import { formatCount } from "@/lib/model/text/words";
import { coversRows } from "./selection";
import type { Selection } from "./use-selection";

interface Props {
  selection: Selection;
  /** The rows on screen and their search, if all that match may be selected. */
  matching: { q: string; loaded: StableList<unknown> } | undefined;
  /** False while the side panel handles the keyboard. */
  hasKeys: boolean;
  /** What can be done to the selection. */
  children: ReactNode;
}

/** It goes below the rows, so as never to move them. */
export function SelectionBar({ selection, matching, hasKeys, children }: Props): ReactNode {
  const { targets, ticks, notes, isReading, clear } = selection;
  const isShown = targets.length > 0 || notes.length > 0 || isReading;
  useHotkeys(isShown && hasKeys ? { Escape: clear } : {});
  if (!isShown) return null;

  const total = matching?.loaded.total ?? 0;
  const isShort = matching && (targets.length < total || !coversRows(ticks, matching.loaded.rows));
  return (
    <section aria-label="Selection" className="space-y-2 border-t bg-sunken py-2.5 pr-5 pl-3">
      {notes.length > 0 && <Notice tone="warning">{notes.join(" ")}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <IconButton label="Clear the selection" aria-keyshortcuts="Escape" onClick={clear}>
          <X />
        </IconButton>
        <p role="status" className="font-semibold">
          {isReading ? "Selecting…" : `${formatCount(targets.length)} selected`}
        </p>
        {isShort && total > 0 && !isReading && (
          <button
            type="button"
            className="h-7.5 rounded-md px-1.5 font-medium text-accent hover:underline"
            onClick={() => selection.selectMatching({ q: matching.q, shown: total })}
          >
            Select all {formatCount(total)} matching
          </button>
        )}
        <div className="ml-auto flex flex-wrap gap-2">{children}</div>
      </div>
    </section>
  );
}
