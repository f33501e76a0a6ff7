import type { ReactNode } from "react";
import { useClock } from "@/lib/client/use-clock";
import { LICENCE_WARNING_DAYS } from "@/lib/model/overview/overview";
import { counted } from "@/lib/model/text/words";
import { DAY } from "@/lib/model/time/time";
import { Badge } from "./badge";
import { Time } from "./time";

/** The day on which a licence ends, with a warning once that is near. */
export function Expiry({ expires }: { expires: string | null }): ReactNode {
  const warning = useClock((now) => {
    const days = Math.ceil((Date.parse(expires ?? "") - now) / DAY);
    return days <= 0 ? "Expired" : days <= LICENCE_WARNING_DAYS && `${counted(days, "day")} left`;
  });
  return (
    <>
      <Time value={expires} as="date" isDay />{" "}
      {warning && <Badge tone={warning === "Expired" ? "danger" : "warning"}>{warning}</Badge>}
    </>
  );
}
