// What users stored with a release opens, whole, in every later one.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { findPerson } from "@/lib/db/people/people";
import { storedSchedules } from "@/lib/db/schedules/schedules";
import { servedActions } from "@/lib/server/actions/lists";
import { passwordMatches } from "@/lib/server/auth/passwords";
import { backfillGroupingJob, caseGrouping } from "@/lib/server/cases/grouping";
import { servedCases } from "@/lib/server/cases/list";
import type { Context } from "@/lib/server/core/context";
import { activityJobs } from "@/lib/server/core/activity/job";
import { JobRunner } from "@/lib/server/core/jobs/runner";
import { listPage } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { servedOperations } from "@/lib/server/core/operations/list";
import { personWith } from "@/lib/server/core/sessions/credentials";
import { readSettings } from "@/lib/server/core/settings";
import { servedDevices } from "@/lib/server/devices/lists";
import { servedEvents } from "@/lib/server/events/list";
import { servedIncidents } from "@/lib/server/incidents/list";
import { servedGrants } from "@/lib/server/mfa/grants";
import { criticalIncidentNotices } from "@/lib/server/notifications/critical-incidents";
import { servedAcceptedRisks } from "@/lib/server/patches/accepted-risks";
import { servedMissingPatches } from "@/lib/server/patches/lists";
import { servedReports } from "@/lib/server/reports/reads";
import { servedRules } from "@/lib/server/rules/reads";
import { servedInstallations } from "@/lib/server/software/lists";
import { closeServices, openServices } from "@/lib/server/start/services";
import { servedTasks } from "@/lib/server/tasks/mirror";
import { servedWatchlists } from "@/lib/server/watchlists/changes";
import { runCommand } from "@/testing/command";
import { storedRelease } from "@/testing/released-database";
import { freshStorage, type Env } from "@/testing/storage";

const releases = fileURLToPath(new URL("../releases", import.meta.url));
const listsFor = (context: Context) =>
  ({
    incidents: servedIncidents,
    actions: servedActions,
    devices: servedDevices,
    events: servedEvents,
    patches: servedMissingPatches,
    software: servedInstallations,
    tasks: servedTasks,
    operations: servedOperations,
    "mfa/grants": servedGrants,
    cases: servedCases,
    rules: servedRules(context),
    watchlists: servedWatchlists,
    "accepted-risks": servedAcceptedRisks,
    reports: servedReports,
  }) as Record<string, ServedList<never>>;

describe.for(readdirSync(releases))("release %s", (version) => {
  const file = (name: string) => join(releases, version, name);
  const { secret, email, password, token, totals, madeAt } = JSON.parse(
    readFileSync(file("contents.json"), "utf8"),
  );

  // Rules and watchlists end, so they are read as of the day that they were made.
  const now = () => (madeAt ? Date.parse(madeAt) : Date.now());

  async function place(options?: { sqlite: boolean }) {
    const { folder, env, remove } = await freshStorage(options);
    onTestFinished(remove);
    return { folder, env: { ...env, PARAPET_SECRET: secret } as Env };
  }

  // No job is started, because the upstream that it was made with is long gone.
  async function expectWhole(env: Env) {
    const services = await openServices(readSettings(env), { now });
    onTestFinished(() => closeServices(services));
    const actor = (await personWith(services, "token", token))!;
    const context = { ...services, actor, address: "", note: async () => {} };
    const page = (list: string, q = "") =>
      listPage(context, listsFor(context)[list]!, listQuery.parse({ q, limit: 500 }));

    for (const [list, total] of Object.entries(totals))
      expect([list, (await page(list)).total]).toEqual([list, total]);
    expect((await page("incidents", "assignee:me")).total).toBe(1);
    const triage = await services.db
      .selectFrom("incidentTriage as own")
      .innerJoin("incidents", (join) =>
        join.onRef("own.account", "=", "incidents.account").onRef("own.id", "=", "incidents.id"),
      )
      // That release did not keep when it first saw an incident.
      .$if(version === "0.1.0", (query) =>
        query.whereRef("own.firstSeenAt", "=", "incidents.timestamp"),
      )
      .whereRef("own.assignee", "=", "incidents.assignee")
      .select("own.id")
      .execute();
    expect(triage).toHaveLength(1);
    expect((await page("incidents", "ransom")).total).toBeGreaterThan(0);
    expect((await page("devices", "isolation:isolated")).items).toContainEqual(
      expect.objectContaining({
        isolationRecord: expect.objectContaining({ reason: "Kept for later" }),
      }),
    );
    const schedules = await storedSchedules(services.db);
    expect(schedules.map(({ settings }) => settings.name)).toContain("Leap day");
    expect((await services.upstreams.of("ACC-1048213")).accessId).toBe("northmill_rw_id");
    expect(
      await passwordMatches(password, (await findPerson(services.db, email))!.passwordHash),
    ).toBe(true);
  }

  async function storedDatabase() {
    const { env } = await place({ sqlite: true });
    mkdirSync(env.PARAPET_DATA_DIR!);
    writeFileSync(
      join(env.PARAPET_DATA_DIR!, "parapet.db"),
      gunzipSync(readFileSync(file("parapet.db.gz"))),
    );
    return env;
  }

  test("its SQLite file opens", async () => {
    await expectWhole(await storedDatabase());
  });

  test("its tables are upgraded in place on the engine under test", async () => {
    const { env } = await storedRelease(version);

    await expectWhole({ ...env, PARAPET_SECRET: secret });
  });

  test("its open incidents are grouped after the upgrade, and nobody is notified", async () => {
    const services = await openServices(readSettings(await storedDatabase()));
    onTestFinished(() => closeServices(services));
    const { db } = services;
    const noticesBefore = await db.selectFrom("notices").selectAll().execute();
    const consumers = [caseGrouping(services), criticalIncidentNotices(services)];
    const jobs = new JobRunner(services);
    jobs.define([...activityJobs(services, consumers), backfillGroupingJob(services)]);

    await jobs.drain();

    expect(await db.selectFrom("cases").select("title").execute()).toContainEqual({
      title: expect.stringMatching(/^Ransomware/),
    });
    expect(await db.selectFrom("notices").selectAll().execute()).toEqual(noticesBefore);
  });

  test("its backup restores, once, and can be backed up again", async () => {
    const here = await place();

    expect(await runCommand(["restore", file("backup.gz"), "--keep-tokens"], here)).toMatchObject({
      code: 0,
      stderr: "",
    });
    await expectWhole(here.env);
    expect(await runCommand(["restore", file("backup.gz")], here)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("not empty"),
    });
    expect(await runCommand(["backup", "again.gz"], here)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Wrote"),
    });
  });
});
