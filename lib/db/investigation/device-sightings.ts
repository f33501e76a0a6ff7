import { sql } from "kysely";
import { namesDevice } from "@/lib/db/incidents/device-incidents";
import type { Predicate } from "@/lib/db/lists/source";
import type { Condition } from "@/lib/model/search/conditions";

/**
 * The devices that an incident or an event ties to a hash or an address, for which `test` holds on
 * `indicator.value`. As on an incident's own page, a name counts only if one device alone has it.
 */
export function seenWith(test: Predicate, { type }: Condition): Predicate {
  const fields = type === "network" ? sql`'network'` : sql`'hash', 'address'`;
  const matches: Predicate = sql`indicator.field in (${fields}) and ${test}`;
  // Cross joins fix SQLite's order, which must begin with the indicator and end at a device's key.
  // Without the outer select, it would not look a union's pairs up, and would read every device.
  return sql`(account, id) in (select * from (
    select named.account, min(device.id) from (
      select term.account, term.field, term.value
      from "incidentTerms" as indicator cross join "incidentTerms" as term
      where ${matches} and term.account = indicator.account and term.id = indicator.id
        and term.field = 'device'
      union
      select event.account,
        case event."deviceKey" when '' then 'host' else 'device' end,
        case event."deviceKey" when '' then event."hostKey" else event."deviceKey" end
      from "eventTerms" as indicator cross join events as event
      where ${matches} and event.account = indicator.account and event.id = indicator.id
    ) as named cross join devices as device
    where device.account || '' = named.account and (
      (named.field = 'device' and device."idKey" = named.value) or
      (named.field = 'host' and device."hostKey" = named.value))
    group by named.account, named.field, named.value having count(*) = 1
    union
    select term.account, min(device.id)
    from "incidentTerms" as indicator cross join "incidentTerms" as term cross join devices as device
    where ${matches} and term.account = indicator.account and term.id = indicator.id
      and ${namesDevice}
    group by term.account, term.id, term.value having count(distinct device.id) = 1) as sighted)`;
}
