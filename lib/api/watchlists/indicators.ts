import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { indicator } from "@/lib/model/watchlists/indicator";
import { route } from "@/lib/api/route";

export const extractIndicators = route({
  method: "POST",
  path: "/indicators/extract",
  summary: "Find the indicators in a text, a table, a STIX bundle or a MISP event",
  permission: "incidents:read",
  readsOnly: true,
  upload: true,
  maxBytes: limits.advisoryBytes,
  body: z.custom<Uint8Array<ArrayBuffer>>(),
  response: z.object({
    format: z.enum(["text", "table", "stix", "misp"]),
    title: z.string().nullable().describe("The file's own, as a name for a watchlist"),
    items: z.array(
      indicator.extend({
        selected: z.boolean(),
        reason: z.string().nullable().describe("Why it is not selected"),
      }),
    ),
    notes: z.array(z.string()).describe("What could not be used"),
  }),
});
