// Links incidents to those that came before, and makes cases of the links. Hold the mirror's lock.
import { addToCase, mergeCases, openCase } from "@/lib/db/cases/case-writes";
import { findMemberships } from "@/lib/db/cases/cases";
import { historyOf, saveClues, type IncidentEvidence } from "@/lib/db/cases/clues";
import {
  inventoryFor,
  linkedCases,
  linkedIncidents,
  statesOf,
  type IncidentState,
} from "@/lib/db/cases/grouping";
import {
  closedNeighbour,
  findLinks,
  findWaitingLinks,
  sightingsOf,
} from "@/lib/db/cases/neighbours";
import { fromJson } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import { findRecords } from "@/lib/db/sync/mirror-records";
import { evidenceOf } from "@/lib/model/cases/evidence";
import { planCases, type Grouping, type Link } from "@/lib/model/cases/grouping";
import { canLink, dayOf, rolesOf } from "@/lib/model/cases/link-rule";
import { observe } from "@/lib/model/cases/observations";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { clockActor } from "@/lib/model/people/actor";
import { readReport } from "@/lib/upstream/incidents/read-incident";
import { anyObject } from "@/lib/upstream/lenient";

export type Candidate = IncidentState & IncidentEvidence;

export interface LinkingRun {
  trx: Transaction;
  account: string;
  now: number;
  /** Whether a change to a case with these incidents is no news. */
  isBackfill: (ids: string[]) => Promise<boolean>;
}

export async function readCandidates(
  trx: Transaction,
  account: string,
  ids: string[],
  areDevicesRead: boolean,
): Promise<Candidate[]> {
  const records = await findRecords(trx, { account, resource: incidentList.name }, ids);
  const observed = new Map(
    records.map(({ id, raw }) => [
      id,
      observe(readReport({ account, id }, fromJson(anyObject, raw))),
    ]),
  );
  const inventory = await inventoryFor(trx, account, [...observed.values()], areDevicesRead);
  return (await statesOf(trx, account, ids)).flatMap((state) => {
    const observations = observed.get(state.id);
    return observations ? { ...state, ...evidenceOf(observations, inventory) } : [];
  });
}

/** The others only count as history. */
export function mayLink({ severity, isOpen, caseId }: IncidentState): boolean {
  return canLink(severity) && (isOpen || caseId !== null);
}

async function carryOut(
  run: LinkingRun,
  { caseIds, members, continuesCaseOf }: Grouping,
): Promise<void> {
  const { trx, account } = run;
  const ids = members.map(({ id }) => id);
  const change = { at: run.now, by: clockActor, backfill: await run.isBackfill(ids) };
  const [first, ...others] = caseIds;
  if (first !== undefined) {
    for (const other of others) await mergeCases(trx, account, [first, other], change);
    await addToCase(trx, { account, id: first }, members, change);
    return;
  }
  const caseOf = async (id: string | undefined): Promise<string | undefined> =>
    id === undefined ? undefined : (await findMemberships(trx, account, [id])).get(id)?.caseId;
  const earlier =
    continuesCaseOf === null
      ? {
          follows: await caseOf(
            await closedNeighbour(trx, account, await sightingsOf(trx, account, ids)),
          ),
        }
      : { continues: await lastContinuation(run, await caseOf(continuesCaseOf)) };
  await openCase(trx, account, { members, ...earlier }, change);
}

async function lastContinuation(
  { trx, account }: LinkingRun,
  id: string | undefined,
): Promise<string | undefined> {
  return id === undefined ? undefined : (await linkedCases(trx, account, [id])).at(-1)?.id;
}

/** Returns the incidents that were in no case before, and are now. */
async function group(run: LinkingRun, links: readonly Link[]): Promise<string[]> {
  const { trx, account } = run;
  const incidents = await linkedIncidents(trx, account, [
    ...new Set(links.flat().map(({ id }) => id)),
  ]);
  const caseIds = new Set(incidents.flatMap(({ caseId }) => caseId ?? []));
  const plan = planCases(links, incidents, await linkedCases(trx, account, [...caseIds]));
  for (const grouping of plan) await carryOut(run, grouping);
  const loose = new Set(incidents.flatMap(({ id, caseId }) => (caseId === null ? id : [])));
  return plan.flatMap(({ members }) => members.flatMap(({ id }) => (loose.has(id) ? id : [])));
}

async function linkDay(run: LinkingRun, day: number, incidents: Candidate[]): Promise<void> {
  const { trx, account } = run;
  const history = await historyOf(
    trx,
    account,
    incidents.flatMap(({ clues }) => clues),
    day,
  );
  const judged = incidents.map((one) => ({ ...one, roles: rolesOf(one.severity, one, history) }));
  await saveClues(trx, account, judged);
  const sightings = judged.flatMap(({ id, at, clues, roles }) =>
    clues.flatMap((clue) => {
      const role = roles.get(clue.key);
      return role ? { ...clue, id, at, role } : [];
    }),
  );
  const own = new Set(incidents.map(({ id }) => id));
  let links = await findLinks(trx, account, sightings);
  while (links.length > 0) {
    const drawnIn = (await group(run, links)).filter((id) => !own.has(id));
    links = await findWaitingLinks(trx, account, await sightingsOf(trx, account, drawnIn));
  }
}

/** A day at a time, because what joined a case on one day is not ordinary on the next. */
export async function link(run: LinkingRun, incidents: readonly Candidate[]): Promise<void> {
  const days = [...new Set(incidents.map(({ at }) => dayOf(at)))].sort((a, b) => a - b);
  for (const day of days)
    await linkDay(
      run,
      day,
      incidents.filter(({ at }) => dayOf(at) === day),
    );
}
