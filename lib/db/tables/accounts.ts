import type { Json } from "./values";

export interface AccountTables {
  /** Kept when an account is switched off or its connection is removed, as the account is. */
  accountProfiles: { account: string; settings: Json; revision: number };
}
