// What happened around a case's incidents, and the words for why each incident is in it.
import { z } from "zod";
import { action } from "@/lib/model/actions/action";
import { securityEvent } from "@/lib/model/events/event";
import { isoTime, missingData } from "@/lib/model/lists/list";
import { operationState, outcome } from "@/lib/model/operations/operation";
import { ruleRef } from "@/lib/model/rules/rule-ref";
import { capitalised, inOneList } from "@/lib/model/text/words";
import type { CaseIncident } from "./case";
import type { Reason } from "./reason";

const entry = z.object({ id: z.string(), timestamp: isoTime.nullable() });

const operationEntry = entry.extend({
  type: z.literal("operation"),
  operation: z.string().nullable().describe("Null if it also reaches an account that you cannot"),
  reason: z.string().nullable().describe("Likewise"),
  state: operationState,
  requestedBy: z.string(),
  rule: ruleRef.optional(),
  approvedBy: z.string().nullable(),
  steps: z
    .array(
      z.object({
        kind: z.string(),
        title: z.string(),
        targets: z.array(z.object({ label: z.string(), outcome, sentAt: isoTime.nullable() })),
      }),
    )
    .describe("Only what it does to this case"),
  title: z.string(),
});
export type OperationEntry = z.infer<typeof operationEntry>;

const timelineEntry = z.discriminatedUnion("type", [
  operationEntry,
  entry.extend({ type: z.literal("action"), action }),
  entry.extend({ type: z.literal("event"), event: securityEvent }),
  entry.extend({
    type: z.literal("incidentComment"),
    incident: z.string(),
    author: z.string(),
    text: z.string(),
  }),
]);
export type TimelineEntry = z.infer<typeof timelineEntry>;

export const caseTimeline = z
  .object({
    items: z.array(timelineEntry).describe("Oldest first"),
    incomplete: z.array(missingData).describe("What could not be read, or was too much to list"),
    unreadComments: z.number().describe("The incidents whose newest comments have not been read"),
  })
  .meta({ id: "CaseTimeline" });
export type CaseTimeline = z.infer<typeof caseTimeline>;

/** What has no time comes first, as among the incidents. */
export function oldestFirst<Item extends { timestamp: string | null }>(items: Item[]): Item[] {
  const timeOf = ({ timestamp }: Item): number => (timestamp ? Date.parse(timestamp) : 0);
  return items.toSorted((one, other) => timeOf(one) - timeOf(other));
}

/** By id, the number that an incident has on the page and in the write-up. */
export function incidentNumbers(incidents: readonly CaseIncident[]): Map<string, number> {
  return new Map(incidents.map(({ id }, index) => [id, index + 1]));
}

const shared: Record<Exclude<Reason["kind"], "person">, string> = {
  device: "device",
  hash: "file",
  address: "address",
  domain: "domain",
  user: "user",
  file: "file name",
};

const MAX_PHRASES = 3;

/** "Same device and file as 5; tied to 1 by the name FIN-LT-014". */
export function whyHere(because: readonly Reason[], numbers: ReadonlyMap<string, number>): string {
  const phrases = new Set<string>();
  const byIncident = new Map<number | undefined, Set<string>>();
  for (const { kind, value, incident, byText } of because) {
    // The other incident may have been taken out since.
    const number = numbers.get(incident ?? "");
    if (kind === "person") phrases.add(`added by ${value}`);
    else if (kind === "device" && byText)
      phrases.add(`tied ${number ? `to ${number} ` : ""}by the name ${value}`);
    else byIncident.set(number, (byIncident.get(number) ?? new Set<string>()).add(shared[kind]));
  }
  const same = Array.from(
    byIncident,
    ([number, nouns]) => `same ${inOneList(nouns)}${number ? ` as ${number}` : ""}`,
  );
  return capitalised([...phrases, ...same].slice(0, MAX_PHRASES).join("; "));
}
