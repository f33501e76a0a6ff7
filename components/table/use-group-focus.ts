import { useEffect, useEffectEvent } from "react";
import type { RowCursor } from "./use-row-cursor";

/**
 * Groups and their rows replace each other, which drops the focus. This puts it on a row as soon as
 * `index` is known, unless the person has put it somewhere else by then.
 */
export function useGroupFocus(cursor: RowCursor, index: number | null, onDone: () => void): void {
  const arrive = useEffectEvent((index: number) => {
    if (document.activeElement === document.body) cursor.moveTo(index);
    onDone();
  });
  useEffect(() => {
    if (index !== null) arrive(index);
  }, [index]);
}
