import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import type { SimulatedAccount } from "@/simulator/start";

export type Env = Record<string, string>;

function hasRoom(folder: string) {
  if (!existsSync(folder)) return false;
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize > 2 ** 31;
}

/** In memory where that is possible, because SQLite waits for the disk at every commit. */
export const scratch = hasRoom("/dev/shm") ? "/dev/shm" : tmpdir();

const admin = new pg.Pool({
  connectionString: process.env.TEST_DATABASE_URL,
  idleTimeoutMillis: 60_000,
  allowExitOnIdle: true,
});

/** Runs a statement on the PostgreSQL server that the tests were given. */
export async function administer(statement: string) {
  await admin.query(statement);
}

/**
 * An empty folder and database: PostgreSQL if TEST_DATABASE_URL is set, and otherwise SQLite.
 * A PostgreSQL database starts as a copy of `template`.
 */
export async function freshStorage({
  sqlite = !process.env.TEST_DATABASE_URL,
  template = "template1",
  parent = scratch,
} = {}) {
  const folder = mkdtempSync(join(parent, "parapet-test-"));
  const database = `test_${randomUUID().replaceAll("-", "")}`;
  // The other tests keep every core full, which would starve jobs of a lower priority.
  const env: Env = { PARAPET_DATA_DIR: join(folder, "data"), PARAPET_JOBS_NICE: "0" };
  if (!sqlite) {
    // Copying files takes two thirds of the time that copying pages does.
    await administer(`create database ${database} template ${template} strategy file_copy`);
    env.DATABASE_URL = new URL(`/${database}`, process.env.TEST_DATABASE_URL).href;
    // PostgreSQL takes longer to start a connection than a test takes to use it.
    env.PARAPET_DATABASE_CONNECTIONS = "3";
    env.PARAPET_SECRET = "a secret for tests, long enough to be accepted";
  }
  return {
    folder,
    database,
    env,
    async remove() {
      rmSync(folder, { recursive: true, force: true });
      if (!sqlite) await administer(`drop database ${database} with (force)`);
    },
  };
}

export function connectionEnv(url: string, account: SimulatedAccount): Env {
  return {
    PARAPET_UPSTREAM_URL: url,
    PARAPET_UPSTREAM_DIALECT: account.dialect,
    PARAPET_ACCOUNT_ID: account.accountId,
    PARAPET_ACCOUNT_NAME: account.name,
    PARAPET_ACCESS_ID: account.accessId,
    PARAPET_ACCESS_PASSWORD: account.accessPassword,
    PARAPET_API_KEY: account.apiKey,
    PARAPET_MFA_RESOURCE_ID: account.mfaResourceId,
  };
}
