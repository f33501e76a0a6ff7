import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { History } from "./use-list-url";

const pause = 300;

interface SearchText {
  text: string;
  setText: (text: string) => void;
  /** Searches now, and ends the entry in the history. */
  submit: () => void;
}

/** What is typed, and when it becomes the search. */
export function useSearchText(
  q: string,
  onSearch: (q: string, history: History) => void,
  isUnfinished: (text: string) => boolean,
): SearchText {
  const [text, setText] = useState(q);
  const [followed, setFollowed] = useState(q);
  if (q !== followed) {
    setFollowed(q);
    if (q !== text.trim()) setText(q);
  }

  // All the pauses in typing one search make one entry in the history.
  const provisional = useRef<string | null>(null);
  function search(): void {
    if (text.trim() === q) return;
    onSearch(text.trim(), provisional.current === q ? "replace" : "push");
    provisional.current = text.trim();
  }

  const onPause = useEffectEvent(() => {
    if (!isUnfinished(text)) search();
  });
  useEffect(() => {
    const timer = setTimeout(() => onPause(), pause);
    return () => clearTimeout(timer);
  }, [text]);

  return {
    text,
    setText,
    submit: () => {
      search();
      provisional.current = null;
    },
  };
}
