import { useEffect, useEffectEvent, useState } from "react";
import type { ListSearch } from "@/lib/model/search/everywhere";
import { askInTurn, type SearchResult } from "./ask-areas";

const TYPING_PAUSE = 200;

/**
 * The results so far, in order of arrival, so that none ever moves. They always belong to the
 * current searches, so Enter cannot open a match for earlier text.
 */
export function useSearchResults(searches: ListSearch[], account: string | undefined): SearchResult[] {
  const key = JSON.stringify([searches, account]);
  const [state, setState] = useState<{ key: string; results: SearchResult[] }>({ key, results: [] });
  if (state.key !== key) setState({ key, results: [] });

  const start = useEffectEvent((cancelled: AbortSignal) =>
    askInTurn(searches, account, cancelled, (result) =>
      setState((now) => (now.key === key ? { key, results: [...now.results, result] } : now)),
    ),
  );
  useEffect(() => {
    const control = new AbortController();
    const timer = setTimeout(() => void start(control.signal), TYPING_PAUSE);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [key]);

  return state.key === key ? state.results : [];
}
