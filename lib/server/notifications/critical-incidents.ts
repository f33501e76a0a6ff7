import { z } from "zod";
import { fromJson } from "@/lib/db/columns";
import type { CriticalIncident } from "@/lib/db/notice-sources";
import type { WatchedAccount } from "@/lib/db/notices";
import { incidentPath } from "@/lib/model/record-paths";
import { DAY, MINUTE } from "@/lib/model/time";
import { sentences, type Finding } from "./finding";

/** The upstream's clock may be behind ours, and it lists an incident a while after its time. */
const LAG = 10 * MINUTE;

/** Until an account's first sync is over, only the time tells a new incident from its backlog. */
export function isNews(
  { news, statusKey, timeKey, updateKey }: CriticalIncident,
  watched: WatchedAccount | undefined,
  now: number,
): boolean {
  if (!watched || statusKey === "closed") return false;
  const { since, settled } = watched;
  if (news === "escalated") return settled === 1 || updateKey >= since;
  return timeKey >= Math.max(now - DAY, settled ? since - LAG : since);
}

export function incidentFinding(incident: CriticalIncident): Finding {
  const { account, id, summary, threatScore, news } = incident;
  const hosts = fromJson(z.array(z.string()), incident.hosts);
  return {
    key: `incident:${account}:${id}`,
    event: "criticalIncident",
    accounts: [account],
    title: `Critical incident: ${summary}`,
    text: sentences(
      news === "escalated" ? "It has become critical." : "It is new.",
      threatScore !== null && `Threat score ${threatScore}.`,
      hosts.length > 0 && `On ${hosts.join(", ")}.`,
    ),
    path: incidentPath(incident),
  };
}
