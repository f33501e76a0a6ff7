// Tells people when a rule is about to end, has ended, or cannot run.
import type { Transaction } from "@/lib/db/engine/database";
import { hasEnded, storedRules, updateRule, type StoredRule } from "@/lib/db/rules/rules";
import { commonScope, covers } from "@/lib/model/people/people";
import { rulePath } from "@/lib/model/record-paths";
import { DAY, MINUTE, SECOND } from "@/lib/model/time/time";
import { formatExact } from "@/lib/model/time/time-format";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import { layOut } from "@/lib/server/core/mail/layout";
import type { Services } from "@/lib/server/core/services";
import { announce } from "@/lib/server/notifications/announce";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";
import { problemOf, readDirectory, readRule, type Directory } from "./readiness";

export const RULE_WATCH_JOB = "rules.watch";

const LOOK_EVERY = 15 * SECOND;
const AFTER_MAIL_OUTAGE = 5 * MINUTE;
const WARN_BEFORE_END = 7 * DAY;

interface Warning {
  /** The same for as long as its cause is. */
  key: string;
  /** To follow the rule's name. */
  news: string;
  text: string;
}

function warningOf(rule: StoredRule, directory: Directory, now: number): Warning | null {
  const { mode, settings, endKey } = rule;
  if (mode === "off") return null;
  if (hasEnded(settings, now))
    return {
      key: `ended ${endKey}`,
      news: "has ended",
      text: "It does nothing until it is given a new end.",
    };
  const problem = problemOf(readRule(rule, directory, now), directory);
  if (problem) return { key: problem, news: "cannot run", text: problem };
  if (endKey - now > WARN_BEFORE_END) return null;
  const text = `It ends on ${formatExact(endKey, "UTC")}. If it is still needed, give it a later end.`;
  return { key: `ends ${endKey}`, news: "ends within a week", text };
}

function noticesOf(
  { id, owner, settings }: StoredRule,
  { news, text }: Warning,
  directory: Directory,
  now: number,
): NoticeDraft[] {
  const { name, accounts } = settings;
  const notice = {
    key: `rule:${id}:${now}`,
    event: "ruleStopped",
    subject: { type: "rule", id },
  } as const;
  const whole = { ...notice, accounts, title: `Rule “${name}” ${news}`, text, path: rulePath(id) };
  const reach = directory.people.get(owner)?.scope ?? "all";
  if (covers(reach, accounts)) return [whole];
  // Its owner can no longer see it, and still has to know.
  const own = {
    key: `${notice.key}:owner`,
    addressee: owner,
    accounts: commonScope(reach, accounts),
    path: "/rules",
  };
  return [
    whole,
    {
      ...notice,
      ...own,
      title: `One of your rules ${news}`,
      text: "It has an account that you no longer reach. Ask an admin to take it over.",
    },
  ];
}

/** False if the mail server is down. A rule may span accounts, so the mail leaves its words in Parapet. */
async function mailOwner(
  { mailer, settings }: Services,
  { id, owner }: StoredRule,
  { news }: Warning,
): Promise<boolean> {
  const subject = `One of your rules in Parapet ${news}`;
  const link = { label: "Open the rule", url: settings.origins[0] + rulePath(id) };
  const result = await mailer?.sendNow(
    layOut({ subject, heading: subject, paragraphs: [], link }),
    [owner],
  );
  return !result?.isOutage;
}

async function look(services: Services, job: Job): Promise<number | null> {
  const { db } = services;
  const now = services.now();
  const rules = await storedRules(db);
  if (rules.length === 0) return null;
  const directory = await readDirectory(db);
  let canMail = true;
  for (const rule of rules) {
    const warning = warningOf(rule, directory, now);
    const key = warning?.key ?? null;
    if (key !== rule.warned) {
      await job.write(RULE_WATCH_JOB, async (trx) => {
        await updateRule(trx, rule.id, { warned: key, mailed: null });
        if (warning) await announce(trx, noticesOf(rule, warning, directory, now), now);
      });
    }
    if (!warning || key === rule.mailed || directory.people.get(rule.owner)?.disabled !== false)
      continue;
    canMail &&= await mailOwner(services, rule, warning);
    if (canMail)
      await job.write(RULE_WATCH_JOB, (trx) => updateRule(trx, rule.id, { mailed: key }));
  }
  return now + (canMail ? LOOK_EVERY : AFTER_MAIL_OUTAGE);
}

/** For a restored database, whose original may have given the warnings that are due by now. */
export async function skipDueWarnings(trx: Transaction, now: number): Promise<void> {
  const directory = await readDirectory(trx);
  for (const rule of await storedRules(trx)) {
    const key = warningOf(rule, directory, now)?.key ?? null;
    await updateRule(trx, rule.id, { warned: key, mailed: key });
  }
}

export function ruleWatchJob(services: Services): JobKind {
  return { name: RULE_WATCH_JOB, parallel: 1, run: (job) => look(services, job) };
}
