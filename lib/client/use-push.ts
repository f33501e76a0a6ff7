import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { CHALLENGE_TTL, PUSH_TTL, type Transaction } from "@/lib/model/mfa/mfa";
import { messageOf } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";

const POLL_WITHIN = 10 * SECOND;

const stoppedWaiting: Transaction = {
  state: "expired",
  message: "Parapet got no response in time, and has stopped waiting.",
};

export interface FollowedPush {
  push: Transaction;
  /** When the wait ends, by this browser's clock, which may differ from the server's. */
  deadline: number;
  /** Why the last poll failed, if it did. The push itself may still succeed. */
  lastError: string | null;
  /** Merges the result of another request, such as a cancellation. */
  learn: (news: Transaction) => void;
}

/** A late response must not overwrite a verdict or an accepted reference. */
function updated(known: Transaction, news: Transaction): Transaction {
  if (known.state !== "pending") return known;
  return {
    progress: known.progress,
    ...news,
    ...(known.referenceAccepted && { referenceAccepted: true }),
  };
}

/** Polls a push that has just been sent, until its verdict, its deadline or the unmount. */
export function usePush(
  sent: Transaction,
  poll: (signal: AbortSignal) => Promise<Transaction>,
): FollowedPush {
  const [sentAt] = useState(Date.now);
  const [push, setPush] = useState(sent);
  const [lastError, setLastError] = useState<string | null>(null);
  const learn = useCallback((news: Transaction) => setPush((known) => updated(known, news)), []);
  const ask = useEffectEvent(poll);

  const isPending = push.state === "pending";
  const isApproved = push.progress === "approved";
  const deadline = sentAt + (isApproved ? CHALLENGE_TTL : PUSH_TTL);

  useEffect(() => {
    if (!isPending) return;
    const left = new AbortController();
    // After approval there is nothing more to poll for, so wait for the deadline.
    const pause = (): number => (isApproved ? deadline - Date.now() : SECOND);
    let timer = setTimeout(() => void step(), pause());

    async function step(): Promise<void> {
      const isLast = Date.now() >= deadline;
      const signal = AbortSignal.any([left.signal, AbortSignal.timeout(POLL_WITHIN)]);
      const result = await ask(signal).catch(messageOf);
      if (left.signal.aborted) return;
      setLastError(typeof result === "string" ? result : null);
      if (typeof result !== "string") learn(result);
      if (isLast) learn(stoppedWaiting);
      else timer = setTimeout(() => void step(), pause());
    }

    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [isPending, isApproved, deadline, learn]);

  return { push, deadline, lastError: isPending ? lastError : null, learn };
}
