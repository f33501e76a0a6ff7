// Which rules match the incidents that have just changed, and what the guards know of those.
import type { LinkedAccount } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { findIncidents } from "@/lib/db/incidents/incidents";
import { hitsOn, type HitRow } from "@/lib/db/rules/hits";
import { matchAmong, triageFacts } from "@/lib/db/rules/matching";
import type { StoredRule } from "@/lib/db/rules/rules";
import type { Incident } from "@/lib/model/incidents/incident";
import type { TriageFacts } from "@/lib/model/rules/guards";
import type { ActionKind } from "@/lib/model/rules/rule";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { inHindsight } from "@/lib/model/rules/rule-search";
import type { Search } from "@/lib/model/search/parse";
import { readRule, type Directory, type ReadRule } from "./readiness";

/** Closing comes last, since the others can stop it. */
const order: ActionKind[] = ["contain", "notify", "assign", "close"];

export interface Batch {
  account: LinkedAccount;
  directory: Directory;
  /** In the order in which they run. `incidents` is null if the database could not run the search. */
  matches: { rule: ReadRule; incidents: Incident[] | null }[];
  earlierHit: (ruleId: string, incidentId: string) => HitRow | undefined;
  /** This and `closed` take in what each rule decides, for the rules after it. */
  facts: Map<string, TriageFacts>;
  closed: Set<string>;
}

interface Changed extends Pick<Batch, "account" | "directory"> {
  rules: readonly StoredRule[];
  ids: string[];
  now: number;
}

async function matchRules(
  db: Db,
  { account, directory, rules: stored, now }: Changed,
  open: readonly Incident[],
  returning: readonly Incident[],
): Promise<Batch["matches"]> {
  const rules = stored
    .map((rule) => readRule(rule, directory, now))
    .flatMap(({ search, ...rule }) => (search ? { ...rule, search } : []))
    .sort((a, b) => order.indexOf(a.action) - order.indexOf(b.action));
  async function among(
    incidents: readonly Incident[],
    searches: Search[],
  ): Promise<(Incident[] | null)[]> {
    if (incidents.length === 0) return searches.map(() => []);
    const ids = incidents.map(({ id }) => id);
    const found = await matchAmong(db, { account: account.id, ids, now }, searches);
    return found.map((matched) => matched && incidents.filter(({ id }) => matched.has(id)));
  }
  const searches = rules.map(({ search }) => search);
  const ofOpen = await among(open, searches);
  // The mirror still has these as closed, so `-status:closed` would miss them.
  const ofReturning = await among(returning, searches.map(inHindsight));
  return rules.map((rule, index) => {
    const [some, more] = [ofOpen[index], ofReturning[index]];
    return { rule, incidents: some && more ? [...some, ...more] : null };
  });
}

export async function readBatch(db: Db, changed: Changed): Promise<Batch> {
  const { account, directory, ids } = changed;
  const incidents = await findIncidents(db, account.id, ids);
  const hits = await hitsOn(db, account.id, ids);
  const closes = hits.filter(({ action, operationId }) => action === "close" && operationId);
  // What Parapet has asked to reopen counts as open, however long the vendor takes.
  const reopened = new Set(closes.flatMap((hit) => (hit.reopened ? hit.id : [])));
  const matches = await matchRules(
    db,
    changed,
    incidents.filter(({ status }) => status !== "closed"),
    incidents.filter(
      ({ id, status, closedBy }) => status === "closed" && closedBy === BY_RULE && reopened.has(id),
    ),
  );
  const overruled = new Set(
    matches
      .filter(({ rule }) => rule.action === "contain")
      .flatMap((match) => match.incidents?.map(({ id }) => id) ?? []),
  );
  const facts = await triageFacts(db, account.id, ids);
  for (const [id, known] of facts) {
    known.overruled = overruled.has(id);
    known.reopened ||= reopened.has(id);
  }
  const byKey = new Map(hits.map((hit) => [`${hit.ruleId} ${hit.id}`, hit]));
  return {
    account,
    directory,
    matches,
    earlierHit: (ruleId, id) => byKey.get(`${ruleId} ${id}`),
    facts,
    // The earlier close may still be on its way. What was reopened has a guard of its own.
    closed: new Set(closes.map(({ id }) => id).filter((id) => !facts.get(id)?.reopened)),
  };
}
