import { useEffect, useEffectEvent, useState } from "react";
import { useHydrated } from "@/lib/client/use-hydrated";

/**
 * Reports what was typed into the field `id` before the page's scripts ran. React sends no event
 * for that text, and its next render would erase it.
 */
export function useEarlyText(id: string, onChange: (text: string) => void): void {
  const [wasServed] = useState(!useHydrated());
  const report = useEffectEvent(() => {
    const field = document.getElementById(id);
    const isText = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
    if (isText && field.value !== field.defaultValue) onChange(field.value);
  });
  useEffect(() => {
    if (wasServed) report();
  }, [wasServed]);
}
