import { sql, type RawBuilder } from "kysely";

export function watchlists(text: RawBuilder<unknown>): RawBuilder<unknown>[] {
  return [
    sql`create table watchlists (
      id ${text} primary key,
      account ${text} not null,
      accounts ${text} not null,
      name ${text} not null,
      "nameKey" ${text} not null,
      owner ${text} not null,
      revision bigint not null,
      "rangeSet" ${text} not null unique,
      "indicatorCount" bigint not null,
      "createdAt" bigint not null,
      "expiresAt" bigint not null,
      "searchText" ${text} not null
    )`,
    sql`create table "watchlistAccounts" (
      id ${text} not null references watchlists (id) on delete cascade,
      account ${text} not null,
      primary key (id, account)
    )`,
    sql`create table "watchedRanges" (
      "rangeSet" ${text} not null,
      position bigint not null,
      type ${text} not null,
      indicator ${text} not null,
      field ${text} not null,
      first ${text} not null,
      last ${text} not null,
      "addedAt" bigint not null,
      primary key ("rangeSet", position)
    )`,
    sql`create index "watchedRangesByStart" on "watchedRanges" (first)`,
    sql`create table "watchlistArrivals" (
      watchlist ${text} not null references watchlists (id) on delete cascade,
      account ${text} not null,
      source ${text} not null,
      id ${text} not null,
      indicator ${text} not null,
      at bigint not null,
      "announcedAt" bigint,
      primary key (watchlist, account, source, id)
    )`,
    sql`create index "arrivalsToAnnounce" on "watchlistArrivals" (watchlist, account) where "announcedAt" is null`,
    // On an expression, so that SQLite takes it for no other query of an account's incidents.
    sql`create index "incidentsByAccountAge" on incidents ((account || ':'), "timeKey")`,
    sql`create index "patchCvesByKey" on "patchCves" ("cveKey")`,

    // What is stored has no terms for the sites and URLs in its text yet.
    sql`insert into jobs (kind, subject, "dueAt")
      select distinct 'incidents.rederive', account, 0 from incidents`,
    sql`insert into jobs (kind, subject, "dueAt")
      select distinct 'events.rederive', account, 0 from events where true on conflict do nothing`,
  ];
}
