import { readMembers } from "@/lib/db/cases/case-members";
import { latestHits } from "@/lib/db/overview/watchlist-hits";
import { storedWatchlists } from "@/lib/db/watchlists/watchlists";
import { openCasesQuery } from "@/lib/model/lists/counted-queries";
import type { Case } from "@/lib/model/cases/case-summary";
import type { Incident } from "@/lib/model/incidents/incident";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { keyOf, type ListPage } from "@/lib/model/lists/list";
import { waitingOperationsQuery } from "@/lib/model/lists/counted-queries";
import { mostUrgentFirst, type Need, type Needs } from "@/lib/model/overview/needs";
import { concerns } from "@/lib/model/overview/overview";
import { can, covers } from "@/lib/model/people/people";
import { changeTitle } from "@/lib/model/people/people-changes";
import {
  casePath,
  devicePath,
  incidentPath,
  operationPath,
  searchPath,
  watchlistPath,
} from "@/lib/model/record-paths";
import { authorInWords, BY_RULE } from "@/lib/model/rules/rule-ref";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";
import { DAY, toIso } from "@/lib/model/time/time";
import { servedCases } from "@/lib/server/cases/list";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { isOwnRequest } from "@/lib/server/core/operations/decisions";
import { servedOperations } from "@/lib/server/core/operations/list";
import { servedDevices } from "@/lib/server/devices/lists";
import { servedIncidents } from "@/lib/server/incidents/list";
import { pendingChanges } from "@/lib/server/people/changes";
import { stateOfSyncs } from "./stopped-syncs";

const CASES_SHOWN = 5;
const OTHERS_SHOWN = 3;
const RULE_REQUESTS_CHECKED = 50;
/** An event cannot be closed, so its hit stays for long enough to outlast a weekend. */
const HIT_STAYS = 3 * DAY;

type Part = Pick<Needs, "items" | "lists">;
type Source = (context: Context, account: string | undefined) => Promise<Part>;

const nothing: Part = { items: [], lists: [] };

function wholeList(label: string, { total }: ListPage<unknown>, path: string): Part["lists"] {
  return total > 0 ? [{ label, total, path }] : [];
}

function threatOf(record: NonNullable<Need["threat"]>): Need["threat"] {
  const { severity, threatScore, assignee, dueAt, dueTarget } = record;
  return { severity, threatScore, assignee, dueAt, dueTarget };
}

async function caseInBrief({ db }: Context, one: Case): Promise<string> {
  if (one.status === "closed")
    return `Closed, but ${counted(one.openIncidentCount, "incident is", "incidents are")} still open`;
  const incidents = counted(one.incidentCount, "incident");
  const { devices } = await readMembers(db, one);
  if (devices.length === 0) return incidents;
  const all = counted(devices.length, "device");
  // A device that the inventory lacks is not known to be connected, either.
  if (devices.every(({ id }) => id === null)) return `${incidents} · ${all}`;
  const isolated = devices.filter(({ isolation }) => isolation === "isolated").length;
  return `${incidents} · ${formatCount(isolated)} of ${all} isolated`;
}

const casesMatching =
  (label: string, q: string, limit: number): Source =>
  async (context, account) => {
    const page = await listPage(context, servedCases, { q, account, limit });
    const items = page.items.map(async (one): Promise<Need> => ({
      kind: "case",
      key: keyOf(one),
      title: one.title,
      detail: await caseInBrief(context, one),
      path: casePath(one),
      accounts: [one.account],
      threat: threatOf(one),
      since: one.openedAt,
    }));
    return {
      items: await Promise.all(items),
      lists: wholeList(label, page, searchPath("/cases", q, account)),
    };
  };

/** Nobody approves their own request, which may be one that their rule made. */
async function approvableQuery(context: Context, account: string | undefined): Promise<string> {
  const { items } = await listPage(context, servedOperations, {
    q: `${waitingOperationsQuery} by:${BY_RULE}`,
    account,
    sort: "requestedAt",
    limit: RULE_REQUESTS_CHECKED,
  });
  const own = [];
  for (const one of items)
    if (await isOwnRequest(context.db, one, context.actor.email)) own.push(one.id);
  return `${waitingOperationsQuery} -by:me${own.length > 0 ? ` -id:${own.join()}` : ""}`;
}

const approvals: Source = async (context, account) => {
  if (!can(context.actor, "operations:approve")) return nothing;
  const q = await approvableQuery(context, account);
  const request = { q, account, sort: "requestedAt", limit: OTHERS_SHOWN };
  const page = await listPage(context, servedOperations, request);
  return {
    items: page.items.map(({ id, title, requestedBy, rule, accounts, requestedAt }) => ({
      kind: "approval",
      key: id,
      title,
      detail: `Asked by ${authorInWords(requestedBy, rule)}`,
      path: operationPath(id),
      accounts,
      threat: null,
      since: requestedAt,
    })),
    lists: wholeList("Waiting for approval", page, searchPath("/operations", q, account)),
  };
};

const changesToPeople: Source = async (context, account) => {
  if (account !== undefined || !can(context.actor, "people:manage")) return nothing;
  const changes = await pendingChanges(context);
  const { accounts } = await reachableAccounts(context.db, context.actor.scope);
  const nameOf = (id: string): string => accounts.find((one) => one.id === id)?.name ?? id;
  const items = changes
    .filter(({ requestedBy }) => requestedBy !== context.actor.email)
    .slice(0, OTHERS_SHOWN)
    .map(({ id, change, requestedBy, requestedAt }): Need => ({
      kind: "approval",
      key: id,
      title: changeTitle(change, nameOf),
      detail: `Asked by ${requestedBy}`,
      path: "/settings/people",
      accounts: [],
      threat: null,
      since: requestedAt,
    }));
  return { items, lists: [] };
};

const urgencies = [
  { label: "Critical incidents in no case", term: "severity:critical", sort: "-timestamp" },
  { label: "Overdue incidents in no case", term: "due:overdue", sort: "-threatScore" },
];

const incidentsInNoCase: Source = async (context, account) => {
  const urgent = new Map<string, Incident>();
  const lists: Part["lists"] = [];
  for (const { label, term, sort } of urgencies) {
    const q = `${openIncidentsQuery} ${term} case:none`;
    const request = { q, account, sort, limit: OTHERS_SHOWN };
    const page = await listPage(context, servedIncidents, request);
    for (const one of page.items) urgent.set(keyOf(one), one);
    lists.push(...wholeList(label, page, searchPath("/incidents", q, account)));
  }
  return {
    items: Array.from(urgent.values(), (one) => ({
      kind: "incident",
      key: keyOf(one),
      title: one.summary || `Incident ${one.id}`,
      detail: ["In no case", ...one.hosts.slice(0, 1)].join(" · "),
      path: incidentPath(one),
      accounts: [one.account],
      threat: threatOf(one),
      since: one.severity === "critical" ? one.timestamp : one.dueAt,
    })),
    lists,
  };
};

const overdueIsolations: Source = async (context, account) => {
  const { label, path, q } = concerns.overdueIsolations;
  const request = { q, account, sort: "isolatedUntil", limit: OTHERS_SHOWN };
  const page = await listPage(context, servedDevices, request);
  return {
    items: page.items.map((one) => ({
      kind: "isolation",
      key: keyOf(one),
      title: `${one.hostName} is still isolated`,
      detail: "Its isolation was to have ended",
      path: devicePath(one),
      accounts: [one.account],
      threat: null,
      since: one.isolationRecord?.until ?? null,
    })),
    lists: wholeList(label, page, searchPath(path, q, account)),
  };
};

const watchlistHits: Source = async ({ db, actor, now }, only) => {
  const { scope } = await reachableAccounts(db, actor.scope, only);
  const recent = { since: now() - HIT_STAYS, now: now(), limit: CASES_SHOWN };
  const hits = await latestHits(db, scope, recent);
  const lists = hits.length > 0 ? await storedWatchlists(db) : [];
  const items = hits.map(({ watchlist, account, source, id, indicator, at }): Need => {
    // A list's name and indicators may speak of any of its accounts.
    const list = lists.find((one) => one.id === watchlist && covers(actor.scope, one.accounts));
    const record =
      source === "incident"
        ? incidentPath({ account, id })
        : searchPath("/events", `id:${quote(id)}`, account);
    return {
      kind: "watchlist",
      key: `${watchlist} ${account}`,
      title: `An indicator from ${list ? `“${list.name}”` : "a watchlist"} was seen`,
      detail: `${list ? `${indicator}, in` : "In"} an ${source}`,
      path: list ? `${watchlistPath(list.id)}?account=${encodeURIComponent(account)}` : record,
      accounts: [account],
      threat: null,
      since: toIso(at),
    };
  });
  return { items, lists: [] };
};

const sources = [
  casesMatching("Open cases", openCasesQuery, CASES_SHOWN),
  // The vendor may have failed to close an incident, or someone may have reopened it.
  casesMatching("Closed cases with open incidents", "status:closed openIncidents:>0", OTHERS_SHOWN),
  approvals,
  changesToPeople,
  incidentsInNoCase,
  overdueIsolations,
  watchlistHits,
];

export async function needsOf(context: Context, account?: string): Promise<Needs> {
  // First, so that a sync which ends meanwhile cannot vouch for what was counted before it.
  const syncs = await stateOfSyncs(context, account);
  const parts: Part[] = [];
  for (const source of sources) parts.push(await source(context, account));
  return {
    ...syncs,
    items: mostUrgentFirst([...parts, syncs].flatMap(({ items }) => items)),
    lists: parts.flatMap(({ lists }) => lists),
  };
}
