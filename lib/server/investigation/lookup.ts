// Each count of an incident's context is a search of a list, so that the two cannot disagree.
import type { ListQuery } from "@/lib/db/lists/query";
import type { ListSource } from "@/lib/db/lists/source";
import type { Device } from "@/lib/model/devices/device";
import type { SecurityEvent } from "@/lib/model/events/event";
import type { Incident } from "@/lib/model/incidents/incident";
import type { Matches, Tally } from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import type { MissingPatch } from "@/lib/model/patches/patch";
import { can, type Permission } from "@/lib/model/people/people";
import { quote } from "@/lib/model/search/tokens";
import type { Context } from "@/lib/server/core/context";
import { queryWithin } from "@/lib/server/core/lists/serve-list";
import type { ListCoverage } from "@/lib/server/core/lists/served-list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import { lists } from "./lists";

/** No key is longer, and a search has a limit. */
const MAX_VALUE_LENGTH = 300;

/** `user:ana,bo` */
export function term(field: string, ...values: string[]): string {
  const distinct = new Set(values.map((value) => quote(value.slice(0, MAX_VALUE_LENGTH))));
  return `${field}:${[...distinct].join(",")}`;
}

export function unknownBecause(account: string, reason: string): Matches<never> {
  return { total: 0, items: [], search: null, asOf: null, incomplete: [{ account, reason }] };
}

interface MirroredList<Item> {
  source: ListSource<Item>;
  permission: Permission;
  resource: MirroredResource;
}

interface Lookup<Item> {
  find: (q: string, page: { limit: number; sort?: string }) => Promise<Matches<Item>>;
  count: (q: string) => Promise<Tally>;
  /** All of them, for a search that is too costly to run once for a page and again for its total. */
  keys: (q: string) => Promise<Matches<RecordKey>>;
}

interface Lookups {
  incidents: Lookup<Incident>;
  events: Lookup<SecurityEvent>;
  devices: Lookup<Device>;
  patches: Lookup<MissingPatch>;
}

/** Searches only the mirror: in one account, or in all that the person can access. */
export function lookupsIn(context: Context, home: string, extent: "here" | "everywhere"): Lookups {
  const account = extent === "here" ? home : undefined;
  function lookup<Item>({ source, permission, resource }: MirroredList<Item>): Lookup<Item> {
    let covered: Promise<ListCoverage> | undefined;
    async function lookUp<Found>(
      q: string,
      read: (query: ListQuery<Item>) => Promise<{ total: number; items: Found[] }>,
    ): Promise<Matches<Found>> {
      if (!can(context.actor, permission))
        return unknownBecause(home, `Your role may not read ${source.list.noun.many}.`);
      const coverage = await (covered ??= mirrorCoverage(context, [resource], account));
      const found = await read(await queryWithin(context, source, coverage, q));
      return {
        ...found,
        search: { q, account },
        asOf: coverage.asOf,
        incomplete: coverage.incomplete,
      };
    }
    return {
      find: (q, page) =>
        lookUp(q, async (query) => {
          const { items, nextCursor } = await query.page(page);
          return { items, total: nextCursor === null ? items.length : await query.total() };
        }),
      count: (q) => lookUp(q, async (query) => ({ items: [], total: await query.total() })),
      keys: (q) =>
        lookUp(q, async (query) => {
          const items = await query.keys("account");
          return { items, total: items.length };
        }),
    };
  }
  return {
    incidents: lookup(lists.incidents),
    events: lookup(lists.events),
    devices: lookup(lists.devices),
    patches: lookup(lists.patches),
  };
}
