import { z } from "zod";
import { clockTarget, severity } from "@/lib/model/incidents/incident";
import { freshness, isoTime } from "@/lib/model/lists/list";

const needKind = z.enum(["case", "approval", "incident", "isolation", "watchlist", "sync"]);
export type NeedKind = z.infer<typeof needKind>;

const need = z
  .object({
    kind: needKind,
    key: z.string().describe("Distinct within its kind"),
    title: z.string(),
    detail: z.string(),
    path: z.string().describe("The page on which to deal with it"),
    accounts: z.array(z.string()),
    threat: z
      .object({
        severity,
        threatScore: z.number().nullable(),
        assignee: z.string().nullable(),
        dueAt: isoTime.nullable(),
        dueTarget: clockTarget.nullable(),
      })
      .nullable()
      .describe("Of a case or an incident"),
    since: isoTime.nullable().describe("When it began to need someone"),
  })
  .meta({ id: "Need" });
export type Need = z.infer<typeof need>;

export const needs = freshness.extend({
  items: z.array(need).describe("The first few of each kind, most urgent first"),
  lists: z
    .array(z.object({ label: z.string(), total: z.number(), path: z.string() }))
    .describe("The lists that hold all of a kind, unless they are empty"),
});
export type Needs = z.infer<typeof needs>;

/** A critical case that nobody has leads. An approval is next, since a response waits for it. */
function tierOf({ kind, threat }: Need): number {
  if (threat?.severity === "critical") return kind === "case" && threat.assignee === null ? 0 : 2;
  if (threat) return threat.severity === "high" || threat.severity === "unknown" ? 4 : 7;
  return { approval: 1, sync: 3, isolation: 5, watchlist: 6, case: 7, incident: 7 }[kind];
}

/** Within a tier, the first that is due. Those with no due time keep their order. */
export function mostUrgentFirst(items: readonly Need[]): Need[] {
  const dueOf = ({ threat }: Need): number =>
    threat?.dueAt ? Date.parse(threat.dueAt) : Number.MAX_SAFE_INTEGER;
  return items.toSorted((one, other) => tierOf(one) - tierOf(other) || dueOf(one) - dueOf(other));
}
