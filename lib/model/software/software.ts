import { z } from "zod";
import { holderFields } from "@/lib/model/devices/device-list";
import { defineList, isoTime, yesOrNo } from "@/lib/model/lists/list";
import { holder } from "@/lib/model/patches/patch";

export const programFacts = z.object({
  programId: z.string().describe("Stands for its name, version and publisher"),
  name: z.string(),
  version: z.string().nullable(),
  publisher: z.string().nullable(),
  isPatch: z.boolean().nullable(),
});
export type ProgramFacts = z.infer<typeof programFacts>;

export interface ProgramCopy {
  programId: string;
  installed: number | null;
  sizeBytes: number | null;
}

export const installation = z
  .object({
    id: z.string(),
    ...holder.shape,
    ...programFacts.shape,
    installed: isoTime.nullable(),
    sizeBytes: z.number().nullable(),
  })
  .meta({ id: "Installation" });
export type Installation = z.infer<typeof installation>;

export const programSummary = z
  .object({ account: z.string(), id: z.string(), ...programFacts.shape, devices: z.number() })
  .meta({ id: "Program" });
export type ProgramSummary = z.infer<typeof programSummary>;

const program = { label: "Program id", kind: "text" } as const;
const programFields = {
  name: { label: "Program", kind: "text", facet: true },
  version: { label: "Version", kind: "text", format: "version", facet: true },
  publisher: { label: "Publisher", kind: "text", facet: true },
  patch: { label: "Is a patch", ...yesOrNo },
  program,
} as const;

export const installationList = defineList({
  name: "software",
  syncsSlowly: true,
  noun: { one: "installation", many: "installations" },
  fields: {
    ...programFields,
    ...holderFields,
    after: { label: "Installed at or after", kind: "time", bound: "after" },
    before: { label: "Installed before", kind: "time", bound: "before" },
    id: { label: "Row id", kind: "text" },
  },
  sorts: ["name", "publisher", "hostName", "installed", "account"],
  defaultSort: "name",
});

export const programList = defineList({
  name: "software-by-program",
  mirror: installationList.name,
  syncsSlowly: true,
  noun: { one: "program version", many: "program versions" },
  fields: { ...programFields, devices: { label: "Devices", kind: "number" }, id: program },
  sorts: ["devices", "name", "publisher", "account"],
  defaultSort: "-devices",
});
