import { useEffect } from "react";

function leavesThePage(event: MouseEvent): boolean {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.target === "_blank" || event.ctrlKey || event.metaKey) return false;
  return link.pathname !== location.pathname;
}

/** For a form that fills a page: asks before a link or a reload discards its edits. */
export function useLeaveWarning(hasEdits: boolean): void {
  useEffect(() => {
    if (!hasEdits) return;
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true };
    window.addEventListener("beforeunload", (event) => event.preventDefault(), options);
    // Next follows a link without unloading the page.
    const askFirst = (event: MouseEvent): void => {
      if (!leavesThePage(event) || confirm("Discard your unsaved changes?")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("click", askFirst, options);
    return () => ended.abort();
  }, [hasEdits]);
}
