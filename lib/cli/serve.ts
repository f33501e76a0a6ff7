import { firstAdminLink } from "@/lib/server/auth/first-admin";
import { adoptEnvironment, allConnections } from "@/lib/server/connections/connections";
import { openServices } from "@/lib/server/setup/services";
import { readSettings } from "@/lib/server/setup/settings";
import { scheduleSync } from "@/lib/server/sync/schedule";
import { readEnvironment } from "./environment";
import { runConsole } from "./run-console";

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const settings = readSettings(readEnvironment());
  await runConsole(settings, dev, async () => {
    const services = await openServices(settings);
    await adoptEnvironment(services);
    const accounts = (await allConnections(services)).map(({ accountId }) => accountId);
    await scheduleSync(services.db, accounts, services.now());

    const greeting = [`Parapet is running at ${settings.origins[0]}`];
    const link = await firstAdminLink(services);
    if (link)
      greeting.push("Create the first admin with this link, which works once, for 24 hours:", link);
    if (accounts.length === 0)
      greeting.push("No account is connected yet: see docs/connecting.md.");
    return { services, greeting };
  });
}
