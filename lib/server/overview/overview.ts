import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { deviceWithKey } from "@/lib/db/devices/devices";
import { keyOf } from "@/lib/db/engine/columns";
import { topValuesByAccount } from "@/lib/db/lists/summaries";
import type { Licence } from "@/lib/model/devices/deployment";
import type { Freshness } from "@/lib/model/lists/list";
import { figureOf, mergedFreshness, sumOf } from "@/lib/model/overview/figures";
import {
  attention,
  concern,
  concerns,
  LICENCE_WARNING_DAYS,
  type Concern,
  type Overview,
} from "@/lib/model/overview/overview";
import { quote } from "@/lib/model/search/tokens";
import { DAY } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { openList, queryWithin } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { histogramOf } from "@/lib/server/core/lists/summaries";
import { servedOperations } from "@/lib/server/core/operations/list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { servedDevices, servedUnmanaged } from "@/lib/server/devices/lists";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { servedEvents } from "@/lib/server/events/list";
import { servedIncidents } from "@/lib/server/incidents/list";
import { detectionsOf } from "./detections";
import { eventCounters, mirroredLicences, securityOverview } from "./mirror";
import { startOf, type PeriodRequest } from "./period";

const MAX_SHOWN = 8;

/** By incidents, then by events. */
async function affectedDevices(
  context: Context,
  only: string | undefined,
  since: string,
): Promise<{ devices: Overview["affectedDevices"]; card: Freshness }> {
  const search = { q: `after:${since}`, account: only };
  const incidents = await openList(context, servedIncidents, search);
  const events = await openList(context, servedEvents, search);
  const candidates: { account: string; value: string }[] = [
    // Twice as many, because an incident may name an appliance or a device that is gone.
    ...(await topValuesByAccount(incidents.query, "device", 2 * MAX_SHOWN)),
    ...(await topValuesByAccount(events.query, "device", MAX_SHOWN)),
  ];
  // Events from older agents name their device only by its host.
  for (const { account, value } of await topValuesByAccount(events.query, "host", MAX_SHOWN)) {
    const [id] = (await deviceIdsByName(context.db, account, [value])).values();
    if (id !== undefined) candidates.push({ account, value: keyOf(id) });
  }
  const distinct = new Map(candidates.map((one) => [`${one.account} ${one.value}`, one]));

  const devices: NonNullable<Overview["affectedDevices"]> = [];
  for (const { account, value } of distinct.values()) {
    const device = await deviceWithKey(context.db, account, value);
    if (!device) continue;
    const q = `device:${quote(device.id)} ${search.q}`;
    const countIn = async (list: typeof incidents | typeof events): Promise<number | null> => {
      const total = await (
        await queryWithin<unknown>(context, list.query.source, { scope: [account] }, q)
      ).total();
      return figureOf(total, {
        incomplete: list.incomplete.filter((missing) => missing.account === account),
      });
    };
    const { id, hostName, risk } = device;
    devices.push({
      account,
      id,
      hostName,
      risk,
      incidents: await countIn(incidents),
      events: await countIn(events),
    });
  }
  devices.sort(
    (one, other) =>
      (other.incidents ?? 0) - (one.incidents ?? 0) || (other.events ?? 0) - (one.events ?? 0),
  );
  const card = mergedFreshness([
    incidents,
    events,
    await mirrorCoverage(context, [mirroredDevices], only),
  ]);
  return {
    devices: figureOf(devices.length, card) === null ? null : devices.slice(0, MAX_SHOWN),
    card,
  };
}

interface Tally extends Freshness {
  total: number;
  byAccount: Map<string, number>;
}

async function talliesOf(
  context: Context,
  account: string | undefined,
): Promise<Record<Concern, Tally>> {
  const tally = async <Item>(name: Concern, served: ServedList<Item>): Promise<Tally> => {
    const { query, asOf, incomplete } = await openList(context, served, {
      q: concerns[name].q,
      account,
    });
    const byAccount = await query.totalsByAccount();
    return {
      total: sumOf([...byAccount.values()], (count) => count) ?? 0,
      byAccount,
      asOf,
      incomplete,
    };
  };
  return {
    criticalIncidents: await tally("criticalIncidents", servedIncidents),
    approvals: await tally("approvals", servedOperations),
    overdueIsolations: await tally("overdueIsolations", servedDevices),
    unprotectedDevices: await tally("unprotectedDevices", servedDevices),
    unmanagedDevices: await tally("unmanagedDevices", servedUnmanaged),
  };
}

function attentionIn(tallies: Record<Concern, Tally>, account?: string): Overview["attention"] {
  const figures = concern.options.map((name) => {
    const { total, byAccount, incomplete } = tallies[name];
    if (account === undefined) return [name, figureOf(total, { incomplete })];
    const own = incomplete.filter((missing) => missing.account === account);
    return [name, figureOf(byAccount.get(account) ?? 0, { incomplete: own })];
  });
  return attention.parse(Object.fromEntries(figures));
}

/** An account that cannot be read ranks above one that is known to be quiet. */
function ranked(accounts: Overview["accounts"]): Overview["accounts"] {
  return accounts.toSorted(
    (one, other) =>
      concern.options
        .map((name) => (other.attention[name] ?? 0.5) - (one.attention[name] ?? 0.5))
        .find(Boolean) ?? 0,
  );
}

/** Contracts that end soon, and a product whose last contract has ended. */
function endingIn(
  account: string,
  licence: Licence,
  now: number,
): NonNullable<Overview["endingLicences"]> {
  const endsSoon = (expires: string): boolean =>
    Date.parse(expires) < now + LICENCE_WARNING_DAYS * DAY;
  const { product, contracts, expires: last } = licence;
  const ending = contracts.flatMap(({ amount, expires }) =>
    expires !== null && Date.parse(expires) >= now && endsSoon(expires)
      ? { account, product, amount, expires }
      : [],
  );
  if (ending.length > 0 || last === null || !endsSoon(last)) return ending;
  return [{ account, product, amount: null, expires: last }];
}

export async function overviewOf(context: Context, request: PeriodRequest): Promise<Overview> {
  const { account } = request;
  const now = context.now();
  const since = startOf(request, now);
  const { accounts } = await reachableAccounts(context.db, context.actor.scope, account);
  const [tallies, licences, histogram, detections, affected] = await Promise.all([
    talliesOf(context, account),
    mirroredLicences.stored(context, { account }),
    histogramOf(context, servedIncidents, { q: `after:${since}`, account }),
    detectionsOf(context, request, [eventCounters, securityOverview], since),
    affectedDevices(context, account, since),
  ]);

  const ending = [...licences.values]
    .flatMap(([id, stored]) => stored.flatMap((licence) => endingIn(id, licence, now)))
    .sort((one, other) => one.expires.localeCompare(other.expires));
  // The first bar begins on a round time, and has counted only from the start of the period.
  const buckets = histogram.buckets.map((bucket, index) =>
    index === 0 ? { ...bucket, from: since } : bucket,
  );
  const bars = buckets.filter(({ counts }) => Object.keys(counts).length > 0).length;
  const cards = {
    ...tallies,
    endingLicences: licences,
    incidents: histogram,
    detections,
    affectedDevices: affected.card,
  };
  return {
    since,
    attention: attentionIn(tallies),
    accounts: ranked(
      accounts.map(({ id }) => ({ account: id, attention: attentionIn(tallies, id) })),
    ),
    endingLicences: figureOf(ending.length, licences) === null ? null : ending,
    incidents: figureOf(bars, histogram) === null ? null : buckets,
    detections: detections.items,
    difference: detections.difference,
    affectedDevices: affected.devices,
    cards,
    // Approvals are Parapet's own and always fresh, which says nothing of the upstream.
    ...mergedFreshness(Object.values(cards).filter((card) => card !== cards.approvals)),
  };
}
