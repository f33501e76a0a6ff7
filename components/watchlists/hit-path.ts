import { eventPath } from "@/lib/client/paths";
import { devicePath, incidentPath } from "@/lib/model/record-paths";
import type { IndicatorHit } from "@/lib/model/watchlists/watchlist";

const paths = { incident: incidentPath, event: eventPath, device: devicePath };

/** The page of the incident, event or device that was hit. */
export function hitPath({ account, subject }: IndicatorHit): string {
  return paths[subject.type]({ account, id: subject.id });
}
