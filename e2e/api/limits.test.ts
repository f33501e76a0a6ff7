// Each request here is left unfinished, so an answer shows that the server did not wait for the rest.
import { once } from "node:events";
import { connect } from "node:net";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { isPostgres } from "@/lib/db/engine/database";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";

const MB = 1024 * 1024;
let parapet: RunningConsole;
let stalled: ReturnType<typeof answerTo>;

async function answerTo(start: string) {
  const socket = connect(Number(parapet.place.env.PORT), "127.0.0.1").setEncoding("utf8");
  socket.write(start);
  let text = "";
  while (!text.includes('"}')) text += (await once(socket, "data"))[0];
  socket.destroy();
  return { status: Number(text.split(" ")[1]), detail: /"detail":"(.*?)"/.exec(text)?.[1] };
}

const head = (target: string, framing: string) =>
  `${target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${parapet.tokens.admin}\r\n${framing}\r\n\r\n`;

beforeAll(async () => {
  parapet = await startConsole({ env: { PARAPET_DATABASE_CONNECTIONS: "10" } });
  stalled = answerTo("GET /api/health HTTP/1.1\r\nHost: local");
});
afterAll(() => parapet.stop());

test.for([
  ["POST /api/v1/operations", 2 * MB, 413, "The body is past the limit of 2 MB."],
  ["POST /api/v1/forgot-token/open", 2 * MB, 413, "The body is past the limit of 2 MB."],
  ["POST /api/auth/callback/credentials", 2 * MB, 413, "The body is past the limit of 2 MB."],
  ["POST /api/v1/devices/match", 5 * MB, 413, "The body is past the limit of 5 MB."],
  ["POST /login", 0, 405, "A page is only read, and takes no body."],
  ["POST /api/%2e%2e/login", 0, 405, "A page is only read, and takes no body."],
  ["GET /login", 0, 413, "A page is only read, and takes no body."],
] as const)(
  "%s takes %i bytes, with or without a length",
  async ([target, most, status, detail]) => {
    const chunk = `${(most + 1).toString(16)}\r\n${"x".repeat(most + 1)}\r\n`;

    expect(await answerTo(head(target, `Content-Length: ${most + 1}`))).toEqual({ status, detail });
    expect(await answerTo(head(target, "Transfer-Encoding: chunked") + chunk)).toEqual({
      status,
      detail,
    });
  },
);

test("the longest search fits in a URL in any script, and endless headers do not", async () => {
  const search = (length: number) =>
    apiClient(parapet, parapet.tokens.admin)(`/incidents?q=${"機".repeat(length)}`);

  expect((await search(2_000)).status).toBe(200);
  expect((await search(2_001)).json.detail).toContain("limit of 2,000 characters");
  expect(await answerTo(`GET /api/health?${"x".repeat(65_537)}`)).toEqual({
    status: 431,
    detail: "The URL and headers are past the limit of 64 kB.",
  });
});

test("by default there are no metrics, and a caller cannot choose its request id", async () => {
  const answer = await fetch(`${parapet.url}/api/metrics`, {
    headers: { "X-Request-Id": "chosen-by-the-caller" },
  });

  expect(answer.status).toBe(404);
  expect(answer.headers.get("x-request-id")).toMatch(/^[\da-f-]{36}$/);
});

test.for(["json", "csv", "ids"])("searches end when their caller hangs up (%s)", async (format) => {
  const [admin, analyst] = [parapet.tokens.admin, parapet.tokens.analyst];
  const services = await openServices(readSettings(parapet.place.env));
  const run = (statement: string) => sql.raw(statement).execute(services.db);
  // No search of the audit log ends: its view sleeps, or repeats the record of this refusal for ever.
  expect((await apiClient(parapet, parapet.tokens.viewer)("/audit")).status).toBe(403);
  await run("alter table audit rename to stored");
  const endless = isPostgres(services.db)
    ? "select * from stored where (select pg_sleep(3600)) is not null"
    : "with recursive forever as (select * from stored union all select * from forever) select * from forever";
  await run(`create view audit as ${endless}`);
  // The route is loaded first, which can take longer than a search may.
  await apiClient(parapet, analyst)("/incidents?q=anything");
  onTestFinished(async () => {
    await run("drop view audit");
    await run("alter table stored rename to audit");
    await closeServices(services);
  });

  // Left to their time limit, so many would outlast this test's.
  const leaving = new AbortController();
  const init = { headers: { Authorization: `Bearer ${admin}` }, signal: leaving.signal };
  const searches = Array.from({ length: 40 }, () =>
    fetch(`${parapet.url}/api/v1/audit?q=nothing&format=${format}`, init).then(
      ({ status }) => status,
      () => "left",
    ),
  );
  expect((await apiClient(parapet, analyst)("/incidents?q=anything")).status).toBe(200);
  leaving.abort();

  expect(new Set(await Promise.all(searches))).toEqual(new Set(["left"]));
  expect((await apiClient(parapet, admin)("/incidents?q=anything")).status).toBe(200);
});

test("headers that never end are given up on", async () => {
  expect(await stalled).toEqual({
    status: 408,
    detail: "The limit is 10 s for the headers, and 120 s for the whole request.",
  });
});
