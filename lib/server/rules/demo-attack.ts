import { z } from "zod";
import { deviceList } from "@/lib/model/devices/device-list";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";

const started = z.object({ account: z.string(), file: z.string() });

/** Whether the seeded incidents have been read, and the devices that a rule would have to know. */
export async function isReadyForAttack(services: Services): Promise<boolean> {
  const needed = services.resources.filter(
    ({ name }) => name === incidentList.name || name === deviceList.name,
  );
  const { parts } = await coverage(services, "all", needed);
  return parts.every(({ lastFullPass }) => lastFullPass !== null);
}

/** Has the demo's own simulator tell its ransomware story again. */
export async function startAttack(context: Context): Promise<{ file: string }> {
  const { demo, note } = context;
  if (!demo) throw problem(404, "Only the demo can start an attack.");
  if (!(await isReadyForAttack(context)))
    throw problem(409, "The demo is still reading its data. Try again in a few seconds.");
  const response = await fetch(`${demo.simulatorUrl}/control/start-ransomware`, {
    method: "POST",
    body: "{}",
  });
  if (response.status === 409)
    throw problem(409, "No simulated server is left to attack. Restart the demo for new ones.");
  const { account, file } = started.parse(await response.json());
  await note({ account, target: file });
  return { file };
}
