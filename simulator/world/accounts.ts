export type Dialect = "generic" | "watchguard";

export interface SimulatedAccount {
  name: string;
  dialect: Dialect;
  accountId: string;
  accessId: string;
  /** The password of both access IDs. */
  accessPassword: string;
  readOnlyAccessId: string;
  apiKey: string;
  mfaResourceId: string;
}

export const northmill: SimulatedAccount = {
  name: "Northmill",
  dialect: "generic",
  accountId: "ACC-1048213",
  accessId: "northmill_rw_id",
  accessPassword: "simulated-northmill-password",
  readOnlyAccessId: "northmill_r_id",
  apiKey: "simulated-northmill-api-key",
  mfaResourceId: "4101",
};

export const harbour: SimulatedAccount = {
  name: "Harbour",
  dialect: "watchguard",
  accountId: "WGC-1-7c3e9a51d2b84f60",
  accessId: "harbour_rw_id",
  accessPassword: "simulated-harbour-password",
  readOnlyAccessId: "harbour_r_id",
  apiKey: "simulated-harbour-api-key",
  mfaResourceId: "4202",
};

/** A service provider. Its MFA resource is never served, since it has no licence of its own. */
export const lantern: SimulatedAccount = {
  name: "Lantern MSP",
  dialect: "watchguard",
  accountId: "WGC-1-2f8d60b4a9c1e735",
  accessId: "lantern_rw_id",
  accessPassword: "simulated-lantern-password",
  readOnlyAccessId: "lantern_r_id",
  apiKey: "simulated-lantern-api-key",
  mfaResourceId: "4303",
};

/** Who is named for whatever is done in the vendor's own console. */
export const consoleOperator = "soc.operator@corp.example";
