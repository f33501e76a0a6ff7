import { z } from "zod";
import { incident } from "@/lib/model/incidents/incident";
import { freshness, isoTime, recordKey } from "@/lib/model/lists/list";
import { guard } from "./hit";
import { ruleCaps } from "./rule";

export const verdict = z.object({
  does: z.enum(["act", "ask", "skip"]).describe("`ask` is a request for approval"),
  guard: guard.nullable(),
});
export type Verdict = z.infer<typeof verdict>;

const containment = z.object({
  isolated: z.number().describe("Devices that it would have isolated unasked"),
  requested: z.number().describe("Devices that it would have asked about"),
  devices: z
    .array(recordKey.extend({ hostName: z.string(), incidents: z.number(), verdict }))
    .describe("The first 100, with those that it would have isolated first"),
  busiestHour: z
    .object({
      start: isoTime,
      account: z.string(),
      devices: z.number().describe("In that account, which only the cap could have held back"),
      devicesInAll: z.number().describe("The same over all accounts, in their busiest hour"),
    })
    .nullable(),
  caps: ruleCaps,
});

export const rulePreview = freshness
  .extend({
    matched: z.number(),
    wouldAct: z.number().describe("Without asking"),
    wouldAsk: z.number(),
    judged: z
      .number()
      .describe("Of those that it would act on or ask about: how many have a disposition"),
    truePositives: z.number().describe("Of the same: how many people judged real"),
    hosts: z.number().describe("How many hosts the matches are on"),
    openNow: z.number().describe("Of those that it would act on: how many are open"),
    heldBack: z.array(z.object({ verdict, count: z.number() })).describe("Largest first"),
    byDay: z.array(z.object({ day: z.string(), count: z.number() })).describe("Matches, in UTC"),
    samples: z.array(incident.extend({ verdict })).describe("The ones to check first"),
    containment: containment.nullable(),
  })
  .meta({ id: "RulePreview" });
export type RulePreview = z.infer<typeof rulePreview>;
