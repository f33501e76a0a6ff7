import { isProblem } from "@/lib/model/problem";
import { checkConnections, type Line } from "@/lib/server/connections/checkup";
import type { Mailer } from "@/lib/server/core/mail/mailer";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { readEnvironment } from "./environment";

async function checkMail(mailer: Mailer): Promise<Line> {
  const check = "Mail server";
  const failure = await mailer.check();
  if (failure !== null) return { check, result: "failed", detail: failure };
  const { host, port, from } = mailer.settings;
  return { check, result: "ok", detail: `${host}:${port} answers. Mail is from ${from.address}.` };
}

async function* runChecks(): AsyncGenerator<Line> {
  let check = "Settings";
  try {
    const settings = readSettings(readEnvironment());
    yield { check, result: "ok", detail: `The console's address is ${settings.origins[0]}.` };

    check = "Database";
    const services = await openServices(settings);
    const where = settings.databaseUrl ? "PostgreSQL" : `SQLite, in ${settings.dataDir}`;
    yield { check, result: "ok", detail: `${where}.` };

    yield* checkConnections(services);
    if (services.mailer) yield await checkMail(services.mailer);
    await closeServices(services);
  } catch (error) {
    if (!isProblem(error)) throw error;
    yield { check, result: "failed", detail: error.message };
  }
}

export async function doctor(): Promise<void> {
  for await (const { check, result, detail } of runChecks()) {
    console.log(`${(result === "failed" ? "FAILED" : result).padEnd(8)}${check}. ${detail}`);
    if (result === "failed") process.exitCode = 1;
  }
}
