import { sql, type RawBuilder } from "kysely";
import { writeEstimates } from "@/lib/db/engine/sqlite-estimates";
import { problem } from "@/lib/model/problem";
import {
  hasTable,
  inTransaction,
  isPostgres,
  textType,
  type Db,
  type Transaction,
} from "./engine/database";
import { addTrigramIndex } from "./engine/trigram-index";
import type { Engine } from "./engines";
import { foundation } from "./migrations/0001-foundation";
import { incidentMirror } from "./migrations/0002-incident-mirror";
import { response } from "./migrations/0003-response";
import { devices } from "./migrations/0004-devices";
import { scans } from "./migrations/0005-scans";
import { posture } from "./migrations/0006-posture";
import { helpdesk } from "./migrations/0007-helpdesk";
import { people } from "./migrations/0008-people";
import { notifications } from "./migrations/0009-notifications";
import { textIndex } from "./migrations/0010-text-index";
import { absences } from "./migrations/0011-absences";
import { receipts } from "./migrations/0012-receipts";
import { isolations } from "./migrations/0013-isolations";
import { triage } from "./migrations/0014-triage";
import { access } from "./migrations/0015-access";
import { ssoLinks } from "./migrations/0016-sso-links";
import { searchKeys } from "./migrations/0017-search-keys";
import { vendorReadings } from "./migrations/0018-vendor-readings";
import { deviceDomains } from "./migrations/0019-device-domains";
import { syncCauses } from "./migrations/0020-sync-causes";
import { activity } from "./migrations/0021-activity";
import { accountProfiles } from "./migrations/0022-account-profiles";
import { clocks } from "./migrations/0023-clocks";
import { noticeSubjects } from "./migrations/0024-notice-subjects";
import { narrowTokens } from "./migrations/0025-narrow-tokens";
import { commentSearch } from "./migrations/0026-comment-search";
import { cases } from "./migrations/0027-cases";
import { evidence } from "./migrations/0028-evidence";
import { caseSteps } from "./migrations/0029-case-steps";
import { rules } from "./migrations/0030-rules";
import { watchlists } from "./migrations/0031-watchlists";
import { exploitedFlaws } from "./migrations/0032-exploited-flaws";
import { acceptedRisks } from "./migrations/0033-accepted-risks";
import { overview } from "./migrations/0034-overview";
import { snapshots } from "./migrations/0035-snapshots";
import { branding } from "./migrations/0036-branding";
import { reports } from "./migrations/0037-reports";
import { restoreTime } from "./migrations/0038-restore-time";

type Migration = (
  text: RawBuilder<unknown>,
  engine: Engine,
  now: number,
) => { execute: (db: Db) => Promise<unknown> }[];

/** Forward only. Add to the end, and never edit one that has been released. */
const migrations: Record<string, Migration> = {
  "0001-foundation": foundation,
  "0002-incident-mirror": incidentMirror,
  "0003-response": response,
  "0004-devices": devices,
  "0005-scans": scans,
  "0006-posture": posture,
  "0007-helpdesk": helpdesk,
  "0008-people": people,
  "0009-notifications": notifications,
  "0010-text-index": textIndex,
  "0011-absences": absences,
  "0012-receipts": receipts,
  "0013-isolations": isolations,
  "0014-triage": triage,
  "0015-access": access,
  "0016-sso-links": ssoLinks,
  "0017-search-keys": searchKeys,
  "0018-vendor-readings": vendorReadings,
  "0019-device-domains": deviceDomains,
  "0020-sync-causes": syncCauses,
  "0021-activity": activity,
  "0022-account-profiles": accountProfiles,
  "0023-clocks": clocks,
  "0024-notice-subjects": noticeSubjects,
  "0025-narrow-tokens": narrowTokens,
  "0026-comment-search": commentSearch,
  "0027-cases": cases,
  "0028-evidence": evidence,
  "0029-case-steps": caseSteps,
  "0030-rules": rules,
  "0031-watchlists": watchlists,
  "0032-exploited-flaws": exploitedFlaws,
  "0033-accepted-risks": acceptedRisks,
  "0034-overview": overview,
  "0035-snapshots": snapshots,
  "0036-branding": branding,
  "0037-reports": reports,
  "0038-restore-time": restoreTime,
};

export const MIGRATIONS_LOCK = "migrations";

export function unknownMigration(names: readonly string[]): string | undefined {
  return names.find((name) => !Object.hasOwn(migrations, name));
}

/** Throws if the database is from a newer release. */
export async function appliedMigrations(db: Db): Promise<string[]> {
  if (!(await hasTable(db, "migrations"))) return [];
  const rows = await db.selectFrom("migrations").select("name").orderBy("name").execute();
  const applied = rows.map(({ name }) => name);
  const foreign = unknownMigration(applied);
  if (foreign === undefined) return applied;
  const advice = "Upgrade Parapet; the database was left as it is.";
  throw problem(503, `The database is from a newer release (it has "${foreign}"). ${advice}`);
}

/** Those of the wanted ones that are missing. Hold the lock. */
export async function applyMigrations(
  trx: Transaction,
  now: number,
  wanted: readonly string[] = Object.keys(migrations),
): Promise<void> {
  const text = textType(trx);
  const applied = await appliedMigrations(trx);
  await sql`create table if not exists migrations (
    name ${text} primary key,
    "appliedAt" bigint not null
  )`.execute(trx);
  const due = Object.entries(migrations).filter(
    ([name]) => wanted.includes(name) && !applied.includes(name),
  );
  for (const [name, statements] of due) {
    for (const statement of statements(text, isPostgres(trx) ? "postgres" : "sqlite", now))
      await statement.execute(trx);
    await trx.insertInto("migrations").values({ name, appliedAt: now }).execute();
  }
  if (due.length > 0 && !isPostgres(trx)) await writeEstimates(trx);
}

/** Atomic, and runs once even if several processes start together. */
export function migrate(db: Db, now: number): Promise<void> {
  return inTransaction(db, MIGRATIONS_LOCK, async (trx) => {
    await applyMigrations(trx, now);
    await addTrigramIndex(trx);
  });
}
