import { z } from "zod";
import { gap, isoTime } from "./list";

const counts = z
  .record(z.string(), z.number())
  .describe("By the list's breakdown, such as severity");
const freshness = { asOf: isoTime.nullable(), incomplete: z.array(gap) };

export const histogram = z
  .object({
    buckets: z.array(z.object({ from: isoTime, to: isoTime, counts })),
    outside: z
      .number()
      .describe("Matching records that are older than the first bucket, or have no time"),
    ...freshness,
  })
  .meta({ id: "Histogram" });
export type Histogram = z.infer<typeof histogram>;

export const group = z
  .object({
    value: z.string().describe("What to put in `q` to list the group"),
    label: z.string(),
    count: z.number(),
    counts,
    latest: isoTime.nullable(),
  })
  .meta({ id: "Group" });
export type Group = z.infer<typeof group>;

export const groups = z.object({
  items: z.array(group),
  total: z.number().describe("Of groups. A record with several values is in several"),
  ungrouped: z.number().describe("Matching records with no value, which `field:none` lists"),
  ...freshness,
});
export type Groups = z.infer<typeof groups>;
