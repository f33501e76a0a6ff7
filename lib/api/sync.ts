import { z } from "zod";
import { accountSync, syncProgress } from "@/lib/model/connections/account";
import { doubtedList } from "@/lib/model/lists/list";
import { route } from "./route";

const syncReport = z.object({ items: z.array(accountSync) });

export const getSync = route({
  method: "GET",
  path: "/sync",
  summary: "The state of each account's data",
  permission: "signedIn",
  query: z.object({
    account: z.string().optional(),
    resource: z.string().optional().describe("Only this kind of data, such as `devices`"),
  }),
  response: syncReport,
});

export const getSyncProgress = route({
  method: "GET",
  path: "/sync/progress",
  summary: "How far the first read of new accounts is",
  permission: "signedIn",
  response: syncProgress,
});

export const startSync = route({
  method: "POST",
  path: "/sync",
  summary: "Start a full pass of everything, or of one list or account",
  permission: "sync:start",
  audit: "sync.started",
  query: z.object({
    list: z.string().optional().describe("Such as `devices`"),
    account: z.string().optional(),
  }),
  response: syncReport,
  status: 202,
});

export const acceptAbsence = route({
  method: "POST",
  path: "/accounts/{account}/sync/accept",
  summary: "Accept that what a doubted pass lacked is gone, and read the list again",
  permission: "sync:accept",
  audit: "sync.accepted",
  body: z.strictObject({ list: doubtedList }),
  response: syncReport,
  status: 202,
});

export const getRevisions = route({
  method: "GET",
  path: "/revisions",
  summary: "A number for each list, which grows when its rows or what is missing from it change",
  permission: "signedIn",
  response: z
    .record(z.string(), z.number())
    .describe("`accounts` changes with those that you reach, and with your role"),
});
