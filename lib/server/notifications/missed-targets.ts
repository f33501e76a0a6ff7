import type { Entry } from "@/lib/model/activity/activity";
import { severityLabels, type ClockTarget } from "@/lib/model/incidents/incident";
import { incidentPath } from "@/lib/model/record-paths";
import { sentences } from "@/lib/model/text/words";
import { formatExact } from "@/lib/model/time/time-format";
import { readProfile } from "@/lib/db/accounts/profiles";
import type { Consumer } from "@/lib/server/core/activity/consumer";
import type { Services } from "@/lib/server/core/services";
import { announce } from "./announce";
import { openCasesOf, type OpenCase } from "./case-notices";
import type { NoticeDraft } from "./notice-draft";

const met: Record<ClockTarget, string> = { acknowledge: "acknowledged", close: "closed" };

function draftsOf(entry: Entry, timeZone: string, itsCase: OpenCase | undefined): NoticeDraft[] {
  if (entry.subjectType !== "incident" || !entry.facts.missed?.isNews) return [];
  const { account, subjectId: id } = entry;
  const { summary, severity, assignee } = entry.facts;
  const { target, dueAt } = entry.facts.missed;
  if (itsCase?.isQuiet(severity)) return [];
  const ticket = itsCase?.row.ticket;
  return [
    {
      key: `missed:${target}:${account}:${id}`,
      event: "targetMissed",
      subject: { type: "incident", id },
      accounts: [account],
      title: `Not ${met[target]} in time: ${summary}`,
      text: sentences(
        `${severityLabels[severity]} severity.`,
        `It was due to be ${met[target]} by ${formatExact(dueAt, timeZone)}.`,
        assignee === null ? "It is unassigned." : `It is assigned to ${assignee}.`,
      ),
      path: incidentPath({ account, id }),
      ...(ticket && { ticket }),
    },
  ];
}

export function missedTargetNotices({ now }: Services): Consumer {
  return {
    name: "missedTargets",
    async handle(trx, account, entries) {
      const misses = entries.filter(({ kind }) => kind === "incident.targetMissed");
      if (misses.length === 0) return;
      const { timeZone } = await readProfile(trx, account);
      const cases = await openCasesOf(
        trx,
        account,
        misses.map(({ subjectId }) => subjectId),
      );
      const drafts = misses.flatMap((entry) =>
        draftsOf(entry, timeZone, cases.get(entry.subjectId)),
      );
      await announce(trx, drafts, now());
    },
  };
}
