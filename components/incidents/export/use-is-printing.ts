import { useEffect, useState } from "react";
import { flushSync } from "react-dom";

/** True while the page is laid out for paper, whether a button or the browser's own menu asked. */
export function useIsPrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useEffect(() => {
    const paper = matchMedia("print");
    const ended = new AbortController();
    const { signal } = ended;
    // The browser lays the page out as soon as the event has been handled.
    const set = (value: boolean): void => flushSync(() => setPrinting(value));
    addEventListener("beforeprint", () => set(true), { signal });
    addEventListener("afterprint", () => set(paper.matches), { signal });
    paper.addEventListener("change", () => set(paper.matches), { signal });
    return () => ended.abort();
  }, []);
  return isPrinting;
}
