// Finds the incidents that share a clue, by its key and its time.
import { sql, type RawBuilder } from "kysely";
import { z } from "zod";
import { fromJson, inBatches, rowsByIds } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { Link } from "@/lib/model/cases/grouping";
import {
  areLinked,
  partners,
  windowOf,
  type Role,
  type Sighting,
} from "@/lib/model/cases/link-rule";
import { reasonKind } from "@/lib/model/cases/reason";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { given } from "./clues";

const clueDetail = z.object({
  kind: reasonKind.exclude(["person"]),
  value: z.string(),
  device: z.string().nullable(),
  byText: z.boolean(),
});

type Row = Omit<Tables["clues"], "account">;

function toSightings({ id, key, at, role, detail }: Row): Sighting[] {
  return role === null || detail === null
    ? []
    : [{ id, key, at, role, ...fromJson(clueDetail, detail) }];
}

export async function sightingsOf(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Sighting[]> {
  return (await rowsByIds(db, "clues", account, ids)).flatMap(toSightings);
}

const ofIncident = (test: RawBuilder<unknown>): RawBuilder<unknown> =>
  sql`(select ${test} from incidents as incident
    where incident.account = clue.account and incident.id = clue.id)`;
const caseStatus = sql`(select status from cases
  where cases.account = incident.account and cases.id = incident."caseId")`;
const wasRemoved = sql`exists (select 1 from "caseRemovals" as removal
  where removal.account = incident.account and removal.id = incident.id)`;

const isUnjudged = sql`(incident."statusKey" <> 'closed' or incident."closedByKey" = ${BY_RULE})`;

/** An incident that a person closed links only as part of an open case. */
const isActive = sql`coalesce(${caseStatus} = 'open', ${isUnjudged})`;

const among = {
  /** One that was taken out of a case cannot stand for those that are still in it. */
  active: ofIncident(sql`${isActive} and not ${wasRemoved}`),
  loose: ofIncident(sql`incident."caseId" = '' and ${isUnjudged}`),
  closedCases: ofIncident(sql`${caseStatus} = 'closed'`),
};

/** Looks for clues like `own` that have this role, between two times. */
interface Probe {
  own: Sighting;
  role: Role;
  from: number;
  to: number;
}

function around(own: Sighting, role: Role): Probe {
  return { own, role, from: own.at - windowOf(own.kind), to: own.at + windowOf(own.kind) };
}

const matches = (account: string): RawBuilder<unknown> =>
  sql`clue.key = given.column2 and clue.account = ${account} and clue.role = given.column3`;

async function linksFrom(
  db: Db,
  probes: readonly Probe[],
  query: (rows: RawBuilder<unknown>) => RawBuilder<Row & { probe: number }>,
): Promise<Link[]> {
  const links: Link[] = [];
  for (const batch of inBatches(probes, 200)) {
    const rows = batch.map(({ own, role, from, to }, index) => [
      index,
      own.key,
      role,
      from,
      to,
      own.at,
      own.id,
    ]);
    for (const row of (await query(given(rows)).execute(db)).rows) {
      const [own, [other]] = [batch[row.probe]?.own, toSightings(row)];
      if (own && other && areLinked(own, other)) links.push([own, other]);
    }
  }
  return links;
}

const columns = sql`given.column1 as probe, found.id, found.key, found.at, found.role, found.detail`;

function nearest(
  db: Db,
  account: string,
  probes: readonly Probe[],
  side: "before" | "after",
  test: RawBuilder<unknown>,
): Promise<Link[]> {
  const onThatSide =
    side === "before"
      ? sql`(clue.at, clue.id) < (given.column6, given.column7) and clue.at >= given.column4
          order by clue.at desc, clue.id desc`
      : sql`(clue.at, clue.id) > (given.column6, given.column7) and clue.at <= given.column5
          order by clue.at, clue.id`;
  // Materialized, so that neither planner starts from the account's clues.
  return linksFrom(
    db,
    probes,
    (rows) => sql`
    with hit as materialized (
      select given.column1, given.column2, (
        select clue.id from clues as clue where ${matches(account)} and ${test} and ${onThatSide} limit 1
      ) as id from ${rows}
    )
    select ${columns} from hit as given cross join clues as found
    where found.account = ${account} and found.id = given.id and found.key = given.column2`,
  );
}

function every(
  db: Db,
  account: string,
  probes: readonly Probe[],
  test: RawBuilder<unknown>,
): Promise<Link[]> {
  return linksFrom(
    db,
    probes,
    (rows) => sql`
    select given.column1 as probe, clue.id, clue.key, clue.at, clue.role, clue.detail
    from ${rows} cross join clues as clue
    where ${matches(account)} and clue.at between given.column4 and given.column5 and ${test}`,
  );
}

/** They are few, so all of them are compared. */
async function withRemoved(
  db: Db,
  account: string,
  sightings: readonly Sighting[],
): Promise<Link[]> {
  const { rows } = await sql<{ id: string }>`
    select distinct id from "caseRemovals" as clue
    where account = ${account} and ${ofIncident(isActive)}`.execute(db);
  const removed = new Map<string, Sighting[]>();
  for (const one of await sightingsOf(
    db,
    account,
    rows.map(({ id }) => id),
  ))
    removed.set(one.key, [...(removed.get(one.key) ?? []), one]);
  return sightings.flatMap((own) =>
    (removed.get(own.key) ?? [])
      .filter((other) => areLinked(own, other))
      .map((other): Link => [own, other]),
  );
}

/**
 * Enough links to connect each of these with all that it is linked to: the nearest anchor on each
 * side, and the other partners that the anchor before it does not reach.
 */
export async function findLinks(
  db: Db,
  account: string,
  sightings: readonly Sighting[],
): Promise<Link[]> {
  const others = (own: Sighting): Probe[] =>
    partners[own.role].flatMap((role) => (role === "anchor" ? [] : around(own, role)));
  const anchors = sightings.map((own) => around(own, "anchor"));
  const before = await nearest(db, account, anchors, "before", among.active);
  const after = await nearest(db, account, anchors, "after", among.active);
  // An earlier anchor has taken in every partner within its own window.
  const reached = new Map(before.map(([own, other]) => [own, other.at + windowOf(own.kind)]));
  const rest = sightings
    .filter(({ kind }) => kind !== "hash")
    .flatMap(others)
    .map((probe) => ({ ...probe, from: (reached.get(probe.own) ?? probe.from - 1) + 1 }))
    .filter(({ from, to }) => from <= to);
  return [
    ...before,
    ...after,
    ...(await every(db, account, rest, among.active)),
    ...(await withRemoved(db, account, sightings)),
  ];
}

/** Medium incidents that share a hash wait outside any case until one of them joins one. */
export function findWaitingLinks(
  db: Db,
  account: string,
  sightings: readonly Sighting[],
): Promise<Link[]> {
  const reached = new Map<string, number>();
  const probes = sightings
    .filter(({ kind }) => kind === "hash")
    .sort((a, b) => a.at - b.at)
    .map((own) => {
      const probe = around(own, "anchor");
      const from = Math.max(probe.from, (reached.get(own.key) ?? -Infinity) + 1);
      reached.set(own.key, probe.to);
      return { ...probe, from };
    });
  return every(
    db,
    account,
    probes.filter(({ from, to }) => from <= to),
    among.loose,
  );
}

/** The latest incident in a closed case that one of these is linked to. */
export async function closedNeighbour(
  db: Db,
  account: string,
  sightings: readonly Sighting[],
): Promise<string | undefined> {
  // The earliest of each kind is enough, and spares a storm a search for every incident.
  const earliest = new Map(
    sightings.toSorted((a, b) => b.at - a.at).map((own) => [`${own.role} ${own.key}`, own]),
  );
  const probes = [...earliest.values()].flatMap((own) =>
    partners[own.role].map((role) => around(own, role)),
  );
  const links = [
    ...(await nearest(db, account, probes, "before", among.closedCases)),
    ...(await nearest(db, account, probes, "after", among.closedCases)),
  ];
  return links.map(([, other]) => other).sort((a, b) => b.at - a.at)[0]?.id;
}
