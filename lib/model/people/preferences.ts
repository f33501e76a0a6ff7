import { z } from "zod";

export const theme = z.enum(["system", "light", "dark"]);
export type Theme = z.infer<typeof theme>;

export const preferences = z.object({
  theme,
  timeZone: z.string().describe("Such as `UTC` or `Europe/Madrid`; `local` is the browser's own"),
});
export type Preferences = z.infer<typeof preferences>;
