import { z } from "zod";
import type { ManagedAccount } from "@/simulator/provider/managed";
import { ControlTransport } from "./transport";

const managedAccount = z.object({
  accountId: z.string(),
  name: z.string(),
  mfaResourceId: z.string(),
});

/** The part of `SimulatorControl` that is about the service provider. */
export class ProviderControl extends ControlTransport {
  addManagedAccount(name: string): Promise<ManagedAccount> {
    return this.ask("add-managed-account", managedAccount, { name });
  }

  /** The accounts that it manages go with it. */
  removeManagedAccount(account: string): Promise<void> {
    return this.tell("remove-managed-account", { account });
  }
}
