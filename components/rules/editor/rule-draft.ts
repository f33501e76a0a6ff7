// A rule as it is typed, and the ways between that and the API's form of it.
import { hashKey } from "@tanstack/react-query";
import type { Disposition } from "@/lib/model/incidents/incident";
import {
  CLOSE_RULE_LASTS,
  type ActionKind,
  type RuleAction,
  type RuleSettings,
} from "@/lib/model/rules/rule";
import { DAY, toIso } from "@/lib/model/time/time";

export type MaxSeverity = NonNullable<Extract<RuleAction, { kind: "close" }>["maxSeverity"]>;

/** It holds the options of every action, so that trying another one loses none. */
export interface RuleDraft extends Omit<RuleSettings, "action" | "mode"> {
  kind: ActionKind;
  disposition: Disposition;
  maxSeverity: MaxSeverity;
  assignee: string;
  webhook: string;
  /** An end that nobody chose goes when the action no longer needs one. */
  isEndChosen: boolean;
}

/** All that a preview depends on. */
export type RuleEffect = Pick<RuleSettings, "q" | "accounts" | "action">;

export function defaultEnd(kind: ActionKind, now: number): string | null {
  return kind === "close" ? toIso(now + CLOSE_RULE_LASTS) : null;
}

export function draftOf(settings: Omit<RuleSettings, "mode">, me: string): RuleDraft {
  const { name, q, accounts, action, reason, expiresAt } = settings;
  const close = action.kind === "close" ? action : undefined;
  return {
    name,
    q,
    accounts,
    reason,
    expiresAt,
    isEndChosen: expiresAt !== null,
    kind: action.kind,
    disposition: close?.disposition ?? "falsePositive",
    maxSeverity: close?.maxSeverity ?? "medium",
    assignee: action.kind === "assign" ? action.assignee : me,
    webhook: action.kind === "notify" ? action.webhook : "",
  };
}

function actionOf({ kind, disposition, maxSeverity, assignee, webhook }: RuleDraft): RuleAction {
  const actions: Record<ActionKind, RuleAction> = {
    close: { kind: "close", disposition, ...(maxSeverity !== "medium" && { maxSeverity }) },
    assign: { kind: "assign", assignee },
    notify: { kind: "notify", webhook },
    contain: { kind: "contain" },
  };
  return actions[kind];
}

export function effectOf(draft: RuleDraft): RuleEffect {
  return { q: draft.q, accounts: draft.accounts, action: actionOf(draft) };
}

export function settingsOf(draft: RuleDraft): Omit<RuleSettings, "mode"> {
  const { name, reason, expiresAt } = draft;
  return { name, ...effectOf(draft), reason, expiresAt };
}

/** Someone else's version of a rule, with each setting that was edited here laid over it. */
export function rebased(
  edited: RuleDraft,
  base: RuleDraft,
  theirs: RuleDraft,
): Omit<RuleSettings, "mode"> {
  const [mine, before] = [settingsOf(edited), new Map(Object.entries(settingsOf(base)))];
  const edits = Object.entries(mine).filter(
    ([name, value]) => hashKey([value]) !== hashKey([before.get(name)]),
  );
  return { ...settingsOf(theirs), ...Object.fromEntries(edits) };
}

/** "2026-03-01", as a date field holds it. */
export function dayOf(time: number, timeZone: string | undefined): string {
  const format = new Intl.DateTimeFormat("en", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  });
  const parts = new Map(format.formatToParts(time).map(({ type, value }) => [type, value]));
  return [parts.get("year")?.padStart(4, "0"), parts.get("month"), parts.get("day")].join("-");
}

/** A rule ends on the chosen day at this time of day, which is a whole number of days from now. */
export function endOn(day: string, now: number, timeZone: string | undefined): string | null {
  const wanted = Date.parse(day);
  if (Number.isNaN(wanted)) return null;
  const end = now + wanted - Date.parse(dayOf(now, timeZone));
  // Near midnight, a change of the clocks in between moves it into the next or the previous day.
  const daysOut = (Date.parse(dayOf(end, timeZone)) - wanted) / DAY;
  return toIso(end - (Math.sign(daysOut) * DAY) / 2);
}
