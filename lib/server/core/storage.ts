import { randomBytes, randomUUID } from "node:crypto";
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import {
  connect,
  LONG_TIMEOUTS,
  DEFAULT_TIMEOUTS,
  type DatabaseLocation,
  type Db,
} from "@/lib/db/engine/database";
import type { SharedFlags } from "@/lib/db/engine/shared-flags";
import { migrate } from "@/lib/db/migrate";
import { invalid, isProblem, messageOf } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { certificateAdvice, isUntrustedCertificate } from "@/lib/upstream/network-advice";
import type { Settings } from "./settings";

export const DATABASE_FILE = "parapet.db";

function generatedSecret(dataDir: string): string {
  const file = join(dataDir, "secret");
  if (!existsSync(file)) {
    // Linking is atomic and never replaces, so two commands that start together agree on one.
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  const secret = readFileSync(file, "utf8").trim();
  if (secret.length < 32) throw new Error(`${file} is damaged`);
  return secret;
}

function reasonOf(error: unknown): string {
  // Node reports a host that has several addresses with one error for each, and no message.
  return error instanceof AggregateError ? reasonOf(error.errors[0]) : messageOf(error);
}

function remedyFor(error: unknown): string {
  const advice = certificateAdvice(error);
  if (!advice) return "";
  const ownAuthority = " Or add sslrootcert=/path/to/that.pem to DATABASE_URL.";
  return `. ${advice}${isUntrustedCertificate(error) ? ownAuthority : ""}`;
}

/** A server has two threads, and a command only one. */
export type Thread = "web" | "jobs" | "only";

/** The web thread needs two connections at least, because one cancels a search on the other. */
function connectionsOf(thread: Thread, total: number): number {
  const jobs = Math.ceil(total * 0.3);
  return { web: Math.max(2, total - jobs), jobs, only: total }[thread];
}

function locationOf(settings: Settings, thread: Thread = "only"): DatabaseLocation {
  const { databaseUrl: url, databaseConnections, dataDir } = settings;
  if (url) {
    const connections = connectionsOf(thread, databaseConnections);
    // Dozens of jobs take turns on a few connections, so a long wait is no sign of an outage.
    return { url, connections, ...(thread === "jobs" && { maxWaitMs: 30 * SECOND }) };
  }
  const file = join(dataDir, DATABASE_FILE);
  // Each write by the jobs empties the web thread's cache, so a large one would gain nothing.
  return thread === "web" ? { file, cacheMb: 8 } : { file, writesInBulk: thread === "jobs" };
}

/**
 * Opens the database with long timeouts, and loads or creates the secret. `prepare` runs first on
 * it.
 */
export async function openStorageWith(
  settings: Settings,
  prepare: (db: Db) => Promise<unknown>,
): Promise<{ db: Db; secret: string }> {
  const { databaseUrl: url, dataDir } = settings;
  let db: Db | undefined;
  try {
    if (!url) {
      mkdirSync(dataDir, { recursive: true });
      if (!existsSync(join(dataDir, DATABASE_FILE))) chmodSync(dataDir, 0o700);
    }
    const secret = settings.secret ?? generatedSecret(dataDir);
    db = connect(locationOf(settings), LONG_TIMEOUTS);
    await prepare(db);
    return { db, secret };
  } catch (error) {
    await db?.destroy();
    if (isProblem(error)) throw error;
    const setting = url ? "DATABASE_URL" : "PARAPET_DATA_DIR";
    throw invalid(setting, `the database cannot be opened (${reasonOf(error)})${remedyFor(error)}`);
  }
}

export async function openStorage(
  settings: Settings,
  now: number,
  thread?: Thread,
  flags?: SharedFlags,
): Promise<{ db: Db; secret: string }> {
  const { db, secret } = await openStorageWith(settings, (opened) => migrate(opened, now));
  await db.destroy();
  return { db: connect(locationOf(settings, thread), DEFAULT_TIMEOUTS, flags), secret };
}
