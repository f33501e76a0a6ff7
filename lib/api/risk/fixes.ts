import { z } from "zod";
import { acceptedKind, acceptedRisk, acceptedRiskList } from "@/lib/model/patches/accepted-risk";
import { fix, fixList } from "@/lib/model/risk/fix";
import { id, momentInTime } from "@/lib/api/inputs";
import { listPage, listQuery, listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";

export const listFixes = listRoute({
  path: "/fixes",
  summary:
    "List what to fix first: patches and risk factors, each once across the accounts in view",
  permission: "risk:read",
  list: fixList,
  item: fix,
});

export const listAcceptedRisks = listRoute({
  path: "/accepted-risks",
  summary: "List the CVEs and patches that are accepted at present",
  permission: "risk:read",
  list: acceptedRiskList,
  item: acceptedRisk,
});

export const listAcceptedRisksOfAccount = route({
  method: "GET",
  path: "/accounts/{account}/accepted-risks",
  summary: "List the CVEs and patches that are accepted at present for one account",
  permission: "risk:read",
  query: listQuery.omit({ account: true }),
  response: listPage(acceptedRisk),
});

const acceptance = z.strictObject({
  kind: acceptedKind,
  value: z.string().trim().pipe(id).describe("The CVE, or the patch's id"),
  reason: z.string().trim().min(1, "is empty").max(1_000, "is longer than 1,000 characters"),
  until: momentInTime,
});
export type Acceptance = z.infer<typeof acceptance>;

export const addAcceptedRisk = route({
  method: "POST",
  path: "/accounts/{account}/accepted-risks",
  summary: "Accept a CVE or a patch for a time. It leaves `/fixes`, and still counts as missing",
  description:
    "A patch must be missing in the account. Accepting the same thing twice is a 409. The customer's report prints the reason.",
  permission: "risk:manage",
  audit: "acceptedRisk.added",
  body: acceptance,
  status: 201,
  response: acceptedRisk,
});

export const deleteAcceptedRisk = route({
  method: "DELETE",
  path: "/accounts/{account}/accepted-risks/{id}",
  summary: "End an acceptance early",
  permission: "risk:manage",
  audit: "acceptedRisk.ended",
  response: acceptedRisk,
});
