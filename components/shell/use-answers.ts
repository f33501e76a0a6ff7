import { useEffect, useEffectEvent, useState } from "react";
import type { ListSearch } from "@/lib/model/search/everywhere";
import { askInTurn, type Answer } from "./ask-areas";

const TYPING_PAUSE = 200;

/**
 * The answers so far, in the order of their arrival, so that none ever moves. They are always for
 * these very questions: Enter cannot open a match of something typed before.
 */
export function useAnswers(questions: ListSearch[], account: string | undefined): Answer[] {
  const key = JSON.stringify([questions, account]);
  const [held, setHeld] = useState<{ key: string; answers: Answer[] }>({ key, answers: [] });
  if (held.key !== key) setHeld({ key, answers: [] });

  const start = useEffectEvent((cancelled: AbortSignal) =>
    askInTurn(questions, account, cancelled, (answer) =>
      setHeld((now) => (now.key === key ? { key, answers: [...now.answers, answer] } : now)),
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

  return held.key === key ? held.answers : [];
}
