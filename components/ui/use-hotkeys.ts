import { useEffect, useEffectEvent } from "react";

/** By `KeyboardEvent.key`. `Ctrl k` also stands for the Command key, and works while typing. */
export type Hotkeys = Partial<Record<string, () => void>>;

/** Holding any other key must not act on one record after another. */
const repeating = new Set(["j", "k"]);
/** Includes the dialog, because a key may have closed it by the time the event arrives. */
const keepsItsKeys = "input, textarea, select, [role=dialog], [role=menu]";

function nameOf(event: KeyboardEvent): string | null {
  if (event.defaultPrevented || event.isComposing || event.altKey) return null;
  if (event.repeat && !repeating.has(event.key)) return null;
  if (event.ctrlKey || event.metaKey) return `Ctrl ${event.key}`;
  // Wherever the focus is, no key acts on what lies behind a dialog.
  if (document.querySelector("[role=dialog]")) return null;
  return event.target instanceof Element && event.target.closest(keepsItsKeys) ? null : event.key;
}

export function useHotkeys(hotkeys: Hotkeys): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const act = hotkeys[nameOf(event) ?? ""];
    if (!act) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
