import type { ReactNode } from "react";
import { useClock } from "@/lib/client/use-clock";
import { LICENCE_WARNING_DAYS } from "@/lib/model/overview/overview";
import { counted } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";
import { Badge } from "./badge";
import { Time } from "./time";

/** The day on which a licence ends, with a warning once that is near. */
export function Expiry({ expires }: { expires: string | null }): ReactNode {
  const days = useClock((now) => Math.ceil((Date.parse(expires ?? "") - now) / DAY));
  return (
    <>
      <Time value={expires} as="date" isDay /> {days <= 0 && <Badge tone="danger">Expired</Badge>}
      {days > 0 && days <= LICENCE_WARNING_DAYS && (
        <Badge tone="warning">{counted(days, "day")} left</Badge>
      )}
    </>
  );
}
