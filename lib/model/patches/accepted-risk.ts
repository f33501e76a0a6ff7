import { z } from "zod";
import { defineList, isoTime } from "@/lib/model/lists/list";

export const acceptedKind = z.enum(["cve", "patch"], "must be cve or patch");
export type AcceptedKind = z.infer<typeof acceptedKind>;
export const acceptedKindLabels: Record<AcceptedKind, string> = { cve: "CVE", patch: "Patch" };

export const acceptedRisk = z
  .object({
    account: z.string(),
    id: z.string(),
    kind: acceptedKind,
    value: z.string().describe("The CVE, or the patch's id"),
    name: z.string().describe("The CVE, or the patch's name"),
    reason: z.string(),
    acceptedBy: z.string(),
    acceptedAt: isoTime,
    until: isoTime,
  })
  .meta({ id: "AcceptedRisk" });
export type AcceptedRisk = z.infer<typeof acceptedRisk>;

export const acceptedRiskList = defineList({
  name: "accepted-risks",
  noun: { one: "accepted risk", many: "accepted risks" },
  fields: {
    kind: { label: "Kind", kind: "choice", choices: acceptedKindLabels },
    value: { label: "CVE or patch id", kind: "text" },
    by: { label: "Accepted by", kind: "text", facet: true },
    id: { label: "Id", kind: "text" },
  },
  sorts: ["until", "acceptedAt", "account"],
  defaultSort: "until",
});
