import type { HonoRequest } from "hono";
import type { z } from "zod";
import { readBody } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { findTenant } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";

export type ControlCommand = (state: State, request: HonoRequest) => Promise<unknown>;

export function command<Input>(
  input: z.ZodType<Input>,
  run: (state: State, input: Input) => unknown,
): ControlCommand {
  return async (state, request) => run(state, await readBody(request, input));
}

export function tenantOf(state: State, accountId: string): Tenant {
  const tenant = findTenant(state, accountId);
  if (!tenant) throw new Refusal(404, `No account has the id ${accountId}.`);
  return tenant;
}
