import { z } from "zod";

/** The part of a list's URL that a view brings back. */
export const viewSettings = z.object({
  q: z.string().default(""),
  sort: z.string().optional(),
  group: z.string().optional(),
  account: z.string().optional(),
});
export type ViewSettings = z.infer<typeof viewSettings>;

export const savedView = z
  .object({
    id: z.string(),
    list: z.string(),
    name: z.string(),
    ...viewSettings.shape,
    shared: z.boolean().describe("Offered to the whole team"),
    owner: z.string(),
    canDelete: z.boolean(),
  })
  .meta({ id: "SavedView" });
export type SavedView = z.infer<typeof savedView>;

export const viewInput = z.strictObject({
  list: z.string(),
  name: z.string().trim().min(1, "is empty").max(80, "is longer than 80 characters"),
  ...viewSettings.shape,
  shared: z.boolean().default(false),
});
export type ViewInput = z.infer<typeof viewInput>;
