import { sql } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { choiceKey, flagKey, fromJson, hostColumns, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { listSource, type Predicate } from "@/lib/db/lists/source";
import { namedTermsOf, replaceTerms, termsOf } from "@/lib/db/lists/terms";
import type { Tables } from "@/lib/db/tables";
import { canonicalAddress } from "@/lib/model/address";
import {
  eventActionLabels,
  outcomeOf,
  securityEvent,
  type SecurityEvent,
} from "@/lib/model/events/event";
import { eventList } from "@/lib/model/events/event-list";
import { searchText } from "@/lib/model/search/fold";

const present = (...texts: (string | null)[]): string[] => texts.filter((text) => text !== null);
const mitreOf = ({ mitre }: SecurityEvent): { id: string; name: string | null }[] =>
  mitre.flatMap(({ tactic, technique }) => [tactic ?? [], technique ?? []].flat());

function toRow(item: SecurityEvent): Tables["events"] {
  const { account, id, type, hostName, name, path } = item;
  const timestamp = item.timestamp === null ? null : Date.parse(item.timestamp);
  return {
    account,
    id,
    idKey: keyOf(id),
    eventKey: keyOf(item.eventId),
    type,
    timestamp,
    timeKey: timestamp ?? 0,
    outcome: outcomeOf(item.action),
    action: choiceKey(eventActionLabels, item.action),
    ran: flagKey(item.ran),
    reachedData: flagKey(item.reachedData),
    deviceKey: keyOf(item.deviceId),
    ...hostColumns(hostName),
    name,
    nameKey: keyOf(name),
    pathKey: keyOf(path),
    searchText: searchText([
      hostName,
      name,
      path,
      item.hash,
      item.sha256,
      item.user,
      item.description,
      ...item.addresses.flatMap((address) => [address, canonicalAddress(address)]),
      ...mitreOf(item).flatMap((entry) => [entry.id, entry.name]),
    ]),
    item: JSON.stringify(item),
  };
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}

export async function saveEvents(
  db: Db,
  account: string,
  items: readonly SecurityEvent[],
): Promise<void> {
  if (items.length === 0) return;
  await upsert(db, "events", items.map(toRow));
  const terms = items.flatMap((item) => {
    const { hostName, user, name, path, addresses, details } = item;
    const hashes = present(item.hash, item.sha256);
    const mitre = mitreOf(item).map(({ id }) => id);
    const texts = [...present(name, path, item.description), ...textsIn(details)];
    return [
      ...termsOf(item, {
        host: present(hostName),
        user: present(user),
        hash: hashes,
        address: addresses,
        mitre,
      }),
      ...namedTermsOf(item, texts, { hashes, addresses }),
    ];
  });
  await replaceTerms(db, "eventTerms", { account, ids: items.map(({ id }) => id) }, terms);
}

const time = ["timeKey", "number"] as const;
const term = { terms: "eventTerms" } as const;

/** Older agents send no device id. Such an event is found on each device that has its host name. */
const orByHostName = (
  test: Predicate,
): Predicate => sql`(${test} or ("deviceKey" = '' and (account, "hostKey") in (
  select account, "hostKey" from (
    select account, "hostKey", "idKey" as "deviceKey" from devices
  ) as named where ${test})))`;

export const eventSource = listSource({
  list: eventList,
  table: "events",
  indexedSorts: ["timestamp"],
  follows: eventList.name,
  fields: {
    type: { column: "type" },
    outcome: { column: "outcome" },
    action: { column: "action" },
    ran: { column: "ran" },
    data: { column: "reachedData" },
    host: term,
    name: { column: "nameKey", label: "name" },
    hash: term,
    path: { column: "pathKey" },
    user: term,
    address: term,
    mitre: term,
    device: { column: "deviceKey", widen: orByHostName },
    event: { column: "eventKey" },
    id: { column: "idKey" },
    after: { column: "timestamp" },
    before: { column: "timestamp" },
  },
  sorts: {
    timestamp: [time],
    type: [["type", "string"], time],
    hostName: [["hostOrder", "string"], time],
    name: [["nameKey", "string"], time],
    action: [["action", "string"], time],
    account: [["account", "string"], time],
  },
  toItems: (rows) => rows.map(({ item }) => fromJson(securityEvent, item)),
});
