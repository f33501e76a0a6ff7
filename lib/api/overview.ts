import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { accountRanking } from "@/lib/model/overview/account-ranking";
import { needs } from "@/lib/model/overview/needs";
import { eventCounts, overview } from "@/lib/model/overview/overview";
import { shiftNote } from "@/lib/model/overview/shift-note";
import { happenedSince } from "@/lib/model/overview/since";
import { typedText } from "@/lib/model/text/typed-text";
import { accountLimit, days, momentInTime } from "./inputs";
import { listQuery } from "./list-route";
import { route } from "./route";

const inAccount = listQuery.pick({ account: true });
const query = inAccount.extend({ days: days(1, 7, 30).default(7) });

export const getOverview = route({
  method: "GET",
  path: "/overview",
  summary: "What needs attention now, and what happened in the period, from the mirror",
  permission: "incidents:read",
  query,
  response: overview,
});

export const getEventCounts = route({
  method: "GET",
  path: "/event-counts",
  summary: "The vendor's counters of detections, summed over accounts",
  permission: "incidents:read",
  query,
  response: eventCounts,
});

export const getNeeds = route({
  method: "GET",
  path: "/overview/needs",
  summary: "What needs you now, most urgent first",
  permission: "incidents:read",
  query: inAccount,
  response: needs,
});

export const getHappenedSince = route({
  method: "GET",
  path: "/overview/since",
  summary: "What has happened since a time, and what rules and people did",
  permission: "incidents:read",
  query: inAccount.extend({ since: momentInTime.in }),
  response: happenedSince,
});

export const recordVisit = route({
  method: "POST",
  path: "/overview/visit",
  summary: "Record that you are looking at the overview, and learn when your last visit ended",
  permission: "incidents:read",
  browserOnly: true,
  isBookmark: true,
  response: z.object({ lastVisit: isoTime.nullable().describe("Null during the first") }),
});

export const getAccountRanking = route({
  method: "GET",
  path: "/overview/accounts",
  summary: "The accounts, ranked by what is open",
  permission: "incidents:read",
  query: inAccount,
  response: accountRanking,
});

export const getLastShiftNote = route({
  method: "GET",
  path: "/shift-notes/latest",
  summary: "The newest shift note whose accounts you all reach",
  permission: "incidents:read",
  query: inAccount,
  response: z.object({ note: shiftNote.nullable() }),
});

export const addShiftNote = route({
  method: "POST",
  path: "/shift-notes",
  summary: "Leave a note for the next shift",
  permission: "incidents:triage",
  audit: "shiftNote.written",
  body: z.strictObject({
    text: typedText.min(1, "is empty"),
    accounts: accountLimit.describe("`all` is all that you reach"),
  }),
  status: 201,
  response: shiftNote,
});
