import { z } from "zod";
import { freshness, isoTime } from "./list";

const counts = z
  .record(z.string(), z.number())
  .describe("By the list's breakdown, such as severity");

export const histogram = z
  .object({
    buckets: z.array(z.object({ from: isoTime, to: isoTime, counts })),
    outside: z
      .number()
      .describe("Matching records that are older than the first bucket, or have no time"),
    ...freshness.shape,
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
  ...freshness.shape,
});
export type Groups = z.infer<typeof groups>;
