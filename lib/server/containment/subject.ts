import {
  offeredActions,
  ownDevices,
  type OfferedAction,
  type TiedDevice,
} from "@/lib/model/containment/containment";
import type { RecordKey } from "@/lib/model/lists/list";
import type { OptionsOf } from "@/lib/model/operations/operation";
import { shortened } from "@/lib/model/text/words";
import { incidentToActOn } from "@/lib/server/actions/plans";
import type { Context } from "@/lib/server/core/context";
import { spreadOf, type Spread } from "./spread";

/** What is to be contained: one incident, or the incidents of a case. */
export interface ContainmentSubject {
  account: string;
  /** What its receipt says that it responds to. */
  origin: Pick<OptionsOf<"contain">, "incidentId" | "incidentSummary" | "case">;
  devices: TiedDevice[];
  /** The names of its endpoints that are not in the inventory. */
  strangers: string[];
  actions: OfferedAction[];
  /** The other devices that it can be widened to. */
  spread: () => Promise<Spread>;
}

export async function incidentSubject(
  context: Context,
  key: RecordKey,
): Promise<ContainmentSubject> {
  const incident = await incidentToActOn(context, key);
  return {
    account: key.account,
    origin: { incidentId: key.id, incidentSummary: shortened(incident.summary, 200) },
    devices: ownDevices(incident),
    strangers: incident.entities
      .filter(({ type, device }) => type === "endpoint" && device === null)
      .map(({ id, name }) => name ?? id),
    actions: offeredActions(incident),
    spread: () => spreadOf(context, key),
  };
}
