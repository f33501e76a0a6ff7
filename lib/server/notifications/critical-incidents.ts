import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { CriticalIncident } from "@/lib/db/notifications/notice-sources";
import type { WatchedAccount } from "@/lib/db/notifications/notices";
import { noticeKinds } from "@/lib/model/notifications/notice";
import { incidentPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { sentences, type NoticeDraft } from "./notice-draft";

/** The upstream's clock may be behind ours, and it lists an incident a while after its time. */
const LAG = 10 * MINUTE;

/** Until an account's first sync is over, only the time tells a new incident from its backlog. */
export function isNews(
  { news, statusKey, timeKey, updateKey }: CriticalIncident,
  watched: WatchedAccount | undefined,
  now: number,
): boolean {
  if (!watched || statusKey === "closed") return false;
  const { since, settled, restoredAt } = watched;
  // The server that was backed up may have announced anything from before the restore.
  if (restoredAt !== null && (news === "escalated" ? updateKey : timeKey) < restoredAt)
    return false;
  if (news === "escalated") return settled === 1 || updateKey >= since;
  return timeKey >= Math.max(now - DAY, settled ? since - LAG : since);
}

export function incidentNotice(incident: CriticalIncident): NoticeDraft {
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

/** Stands for the incidents from before a restore, which are not announced one by one. */
export function restoredNotice({ account, restoredAt }: WatchedAccount, open: number): NoticeDraft {
  return {
    key: `restored:${account}:${String(restoredAt)}`,
    event: "criticalIncident",
    accounts: [account],
    title: `${counted(open, "critical incident is", "critical incidents are")} open after a restore`,
    text: "Parapet was restored from a backup. Incidents from before the restore are not announced again.",
    path: `${noticeKinds.criticalIncident.listPath}&account=${encodeURIComponent(account)}`,
  };
}
