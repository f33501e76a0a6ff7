import { z } from "zod";
import { useStored } from "./use-stored";

const zoneChoice = z.enum(["local", "utc"]).catch("local");
type ZoneChoice = z.infer<typeof zoneChoice>;

export function useZoneChoice(): [ZoneChoice, (choice: ZoneChoice) => void] {
  return useStored("zone", zoneChoice);
}

/** The zone in which this person reads times; undefined for the browser's own. */
export function useTimeZone(): string | undefined {
  const [choice] = useZoneChoice();
  return choice === "utc" ? "UTC" : undefined;
}
