import { join } from "node:path";
import { onTestFinished } from "vitest";
import { backUp } from "@/lib/server/backup/backup";
import { restore } from "@/lib/server/backup/restore";
import { readSettings } from "@/lib/server/core/settings";
import { mirroredResources } from "@/lib/server/start/resources";
import { closeServices, openServices } from "@/lib/server/start/services";
import type { InProcess } from "./in-process";
import { freshStorage, type Env } from "./storage";

export const secret = { PARAPET_SECRET: "a secret for tests, long enough to be accepted" };

export async function emptyPlace(
  parapet: InProcess,
  { sqlite = !process.env.TEST_DATABASE_URL, env = secret as Env } = {},
) {
  const storage = await freshStorage({ sqlite });
  const settings = readSettings({ ...storage.env, PARAPET_LOG_LEVEL: "error", ...env });
  const { now } = parapet.services;
  let opened: Awaited<ReturnType<typeof openServices>> | undefined;
  onTestFinished(async () => {
    if (opened) await closeServices(opened);
    await storage.remove();
  });
  return {
    settings,
    file: join(storage.folder, "backup.gz"),
    restore: (file: string, keepTokens = false) =>
      restore(settings, file, { now: now(), by: "root", keepTokens, resources: mirroredResources }),
    open: async () => (opened ??= await openServices(settings, { now })),
  };
}

export async function backupOf(parapet: InProcess, settings = parapet.settings) {
  const { file } = await emptyPlace(parapet, { sqlite: true });
  await backUp(settings, file, parapet.services.now());
  return file;
}
