import { join } from "node:path";
import { connect } from "@/lib/server/connections/connections";
import { readSettings } from "@/lib/server/core/settings";
import { openServices } from "@/lib/server/start/services";
import { startSimulator } from "@/simulator/start";
import { claimDemoFolder, releaseDemoFolder } from "./demo-folder";
import { addDemoPeople } from "./demo-people";
import { readEnvironment } from "./environment";
import { runConsole } from "./run-console";

export async function demo({ dev = false }: { dev?: boolean }): Promise<void> {
  // No other setting is read, so that one-click sign-in can never reach a real database or upstream.
  const { PORT, PARAPET_DATA_DIR } = readEnvironment();
  const base = readSettings({ PORT, PARAPET_DATA_DIR });
  const settings = { ...base, dataDir: join(base.dataDir, "demo"), logLevel: "warn" };

  await runConsole(settings, { dev }, async () => {
    claimDemoFolder(settings.dataDir);
    const { url, accounts } = await startSimulator({
      incidents: 2_000,
      devices: 1_200,
      arrivalSeconds: 20,
    });
    const services = await openServices(settings, { demo: { simulatorUrl: url }, thread: "web" });
    for (const account of accounts) await connect(services, { ...account, url });
    await addDemoPeople(services, accounts[0].accountId);
    const greeting = [
      `The Parapet demo is running at ${settings.origins[0]}`,
      "Its data is simulated, and starts afresh each time. Stop it with Ctrl+C.",
    ];
    return { services, greeting };
  });
  releaseDemoFolder(settings.dataDir);
}
