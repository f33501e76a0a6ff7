import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useAsOf } from "@/lib/client/use-as-of";
import type { IncidentDetail } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import type { IncidentReading } from "./use-incident";

/**
 * A sync that succeeds shows that the upstream is back. In case only this incident is at fault,
 * it is read after the first such sync, and then after the second, the fourth, the eighth…
 */
function useRecovery(account: string, readAgain: () => void): void {
  const asOf = useAsOf(incidentList.name, account, null);
  const seen = useRef({ asOf, syncs: 0 });
  const onSync = useEffectEvent(readAgain);
  useEffect(() => {
    const isNews = seen.current.asOf !== null && seen.current.asOf !== asOf;
    seen.current = { asOf, syncs: seen.current.syncs + Number(isNews) };
    if (isNews && Number.isInteger(Math.log2(seen.current.syncs))) onSync();
  }, [asOf]);
}

interface Props {
  incident: IncidentDetail;
  reading: IncidentReading;
}

export function StaleNotice({ incident, reading }: Props): ReactNode {
  useRecovery(incident.account, reading.readAgain);
  return (
    <Notice tone="warning">
      <p className="font-medium">This is a saved copy, and may be out of date.</p>
      <Untrusted>{reading.failure}</Untrusted>{" "}
      {incident.readAt !== null && (
        <>
          Its comments were last read <Time value={incident.readAt} as="ago" />.{" "}
        </>
      )}
      <button type="button" className="font-medium underline" onClick={reading.readAgain}>
        {reading.isReading ? "Trying…" : "Try again"}
      </button>
    </Notice>
  );
}
