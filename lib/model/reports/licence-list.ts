import { z } from "zod";
import { licence, type Licence } from "@/lib/model/devices/deployment";
import { defineList, isoTime, yesOrNo } from "@/lib/model/lists/list";
import { LICENCE_WARNING_DAYS } from "@/lib/model/overview/overview";
import { DAY } from "@/lib/model/time/time";

const licenceState = z.enum(["licensed", "noLicence", "noService", "notRead"]);

export const licenceStateLabels: Record<z.infer<typeof licenceState>, string> = {
  licensed: "Licensed",
  noLicence: "No licence",
  noService: "No endpoint service",
  notRead: "Not read",
};

/** One product of one account. An account with none has one row, whose `state` says why. */
export const listedLicence = z
  .object({
    account: z.string(),
    id: z.string(),
    state: licenceState,
    ...licence.shape,
    product: z.string().nullable(),
    type: z.string().nullable(),
    total: z.number().nullable(),
    overused: z
      .boolean()
      .nullable()
      .describe("More devices lack a licence than there are free ones"),
    nextEnd: isoTime.nullable().describe("When the next contract ends, or else when the last did"),
    ending: z
      .boolean()
      .nullable()
      .describe(`\`nextEnd\` is past, or within ${LICENCE_WARNING_DAYS} days`),
    note: z.string().nullable().describe("Why its figures are missing, or may be out of date"),
  })
  .meta({ id: "ListedLicence" });
export type ListedLicence = z.infer<typeof listedLicence>;

export const licenceList = defineList({
  name: "licenses",
  syncsSlowly: true,
  noun: { one: "licence", many: "licences" },
  fields: {
    product: { label: "Product", kind: "text", facet: true },
    state: { label: "State", kind: "choice", choices: licenceStateLabels },
    ending: { label: "Ends soon", ...yesOrNo },
    overused: { label: "Overused", ...yesOrNo },
    id: { label: "Licence id", kind: "text" },
  },
  sorts: ["nextEnd", "account", "product", "assigned", "unassigned", "devicesWithout"],
  defaultSort: "nextEnd",
});

type LicenceUsage = Pick<ListedLicence, "total" | "overused" | "nextEnd" | "ending">;

export function usageOf(
  { assigned, unassigned, devicesWithout, expires, contracts }: Licence,
  now: number,
): LicenceUsage {
  const ends = [expires, ...contracts.map((one) => one.expires)]
    .filter((end) => end !== null)
    .sort();
  const nextEnd = ends.find((end) => Date.parse(end) >= now) ?? ends.at(-1) ?? null;
  return {
    total: assigned === null || unassigned === null ? null : assigned + unassigned,
    overused: unassigned === null || devicesWithout === null ? null : devicesWithout > unassigned,
    nextEnd,
    ending: nextEnd === null ? null : Date.parse(nextEnd) < now + LICENCE_WARNING_DAYS * DAY,
  };
}
