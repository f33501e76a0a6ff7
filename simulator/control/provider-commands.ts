import { z } from "zod";
import { Refusal } from "@/simulator/http/refusal";
import { addManaged, summaryOf } from "@/simulator/provider/managed";
import { descendantsOf } from "@/simulator/provider/tree";
import { command, type ControlCommand } from "./command";

export const providerCommands: Record<string, ControlCommand> = {
  "add-managed-account": command(z.strictObject({ name: z.string().min(1) }), (state, { name }) =>
    summaryOf(addManaged(state, name).tenant),
  ),

  "remove-managed-account": command(z.strictObject({ account: z.string() }), (state, input) => {
    const { managed } = state.provider;
    const removed = managed.get(input.account);
    if (!removed) throw new Refusal(404, `No managed account has the id ${input.account}.`);
    for (const { tenant } of [removed, ...descendantsOf(state, removed.tenant)]) {
      managed.delete(tenant.account.accountId);
    }
  }),
};
