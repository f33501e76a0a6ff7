// A database of the benchmark's own, in a PostgreSQL server that it is given.
import { randomBytes } from "node:crypto";
import pg from "pg";
import { parentOf, processorSecondsOf, titleOf } from "./processes.mjs";

/** Connects at once, so that a wrong address or role shows before anything has been measured. */
export async function createDatabase(serverUrl) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  const name = `parapet_bench_${randomBytes(4).toString("hex")}`;
  const { rows } = await client.query(
    "select pg_backend_pid() as pid, current_setting('server_version') as version",
  );
  const [{ pid, version }] = rows;
  if (!titleOf(pid).startsWith("postgres: ")) {
    await client.end();
    throw new Error(
      "The server's processor time cannot be read. It must run on this machine, on Linux, and outside a container.",
    );
  }
  await client.query(`create database ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    version: version.split(" ")[0],
    /** Of the whole server, so nothing else should be using it. */
    processorSeconds: () => processorSecondsOf(parentOf(pid)),
    async drop() {
      await client.query(`drop database ${name} with (force)`);
      await client.end();
    },
  };
}
