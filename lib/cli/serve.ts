import { firstAdminLink } from "@/lib/server/auth/first-admin";
import { allConnections, resumeConnections } from "@/lib/server/connections/connections";
import { readSettings, type Settings } from "@/lib/server/core/settings";
import { openServices } from "@/lib/server/start/services";
import { readEnvironment } from "./environment";
import { runConsole, type Start } from "./run-console";

export async function openConsole(settings: Settings): Promise<Start> {
  const services = await openServices(settings, { thread: "web" });
  await resumeConnections(services);

  const greeting = [`Parapet is running at ${settings.origins[0]}`];
  const link = await firstAdminLink(services);
  if (link)
    greeting.push("Create the first admin with this link, which works once, for 24 hours:", link);
  if ((await allConnections(services)).length === 0)
    greeting.push("No account is connected yet: add one in Settings, or see docs/connecting.md.");
  return { services, greeting };
}

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const settings = readSettings(readEnvironment());
  await runConsole(settings, { dev }, () => openConsole(settings));
}
