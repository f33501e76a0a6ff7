import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { useAsOf } from "@/lib/client/use-as-of";
import type { ListDefinition } from "@/lib/model/lists/list";
import { Notice } from "./notice";
import { ServerMessage } from "./vendor-text";

/**
 * A sync that succeeds shows that the upstream is back. In case only this record is broken,
 * it is read after the first such sync, and then after the second, the fourth, the eighth…
 */
function useRecovery(list: string, account: string, readAgain: () => void): void {
  const asOf = useAsOf(list, account, null);
  const seen = useRef({ asOf, syncs: 0 });
  const onSync = useEffectEvent(readAgain);
  useEffect(() => {
    const isNews = seen.current.asOf !== null && seen.current.asOf !== asOf;
    seen.current = { asOf, syncs: seen.current.syncs + Number(isNews) };
    if (isNews && Number.isInteger(Math.log2(seen.current.syncs))) onSync();
  }, [asOf]);
}

interface Props {
  list: ListDefinition;
  account: string;
  reading: { failure: string | null; isReading: boolean; readAgain: () => void };
  /** More on how old the copy is. */
  children?: ReactNode;
}

export function StaleNotice({ list, account, reading, children }: Props): ReactNode {
  useRecovery(list.name, account, reading.readAgain);
  return (
    <Notice tone="warning">
      <p className="font-medium">This is a saved copy, and may be out of date.</p>
      <ServerMessage accounts={[account]}>{reading.failure}</ServerMessage> {children}
      <button type="button" className="font-medium underline" onClick={reading.readAgain}>
        {reading.isReading ? "Trying…" : "Try again"}
      </button>
    </Notice>
  );
}
