import { Hono } from "hono";
import { resumeHeldMoves } from "@/simulator/endpoint/commands";
import { advanceScans } from "@/simulator/endpoint/tasks/progress";
import { noParameters } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { command, tenantOf, type ControlCommand } from "./command";
import { deviceCommands } from "./device-commands";
import { fault } from "./faults";
import { incidentCommands } from "./incident-commands";
import { mfaCommands } from "./mfa-commands";
import { postureCommands } from "./posture-commands";
import { providerCommands } from "./provider-commands";
import { quirks } from "./quirks";
import { taskCommands } from "./task-commands";

const commands: Record<string, ControlCommand> = {
  ...incidentCommands,
  ...mfaCommands,
  ...providerCommands,
  ...deviceCommands,
  ...postureCommands,
  ...taskCommands,
  "expire-tokens": command(noParameters, (state) => state.tokens.expireAll()),
  "set-fault": command(fault, (state, input) => {
    // A mistyped account would make a fault that silently never happens.
    if (input.account !== undefined) tenantOf(state, input.account);
    state.faults.set(input);
  }),
  "clear-faults": command(noParameters, (state) => state.faults.clear()),
  "set-quirks": command(quirks.partial(), (state, input) => {
    if (state.quirks.holdDevices && input.holdDevices === false) resumeHeldMoves(state);
    advanceScans(state, Date.now());
    if (state.quirks.holdScans && input.holdScans === false) state.tasks.releasedAt = Date.now();
    return Object.assign(state.quirks, input);
  }),
  calls: command(noParameters, (state) => state.calls.all()),
  "clear-calls": command(noParameters, (state) => state.calls.clear()),
};

/** Even the reads are POSTs: a browser sends Origin with every POST, so no page can use them. */
export function controlRoutes(state: State): Hono {
  const routes = new Hono();
  for (const [name, run] of Object.entries(commands)) {
    routes.post(`/${name}`, async ({ req }) => {
      if (req.header("Origin") !== undefined) {
        throw new Refusal(403, "The control routes are not for web pages.");
      }
      return Response.json((await run(state, req)) ?? null);
    });
  }
  return routes;
}
