import type { Json, Key, Keyed, Term, Time } from "./values";

export interface EventTables {
  events: Keyed & {
    idKey: Key;
    eventKey: Key;
    type: string;
    timestamp: Time | null;
    timeKey: Time;
    outcome: string;
    action: string;
    ran: string;
    reachedData: string;
    deviceKey: Key;
    hostKey: Key;
    hostOrder: Key;
    name: string | null;
    nameKey: Key;
    pathKey: Key;
    searchText: string;
    item: Json;
  };
  /** Its host, user, hashes, addresses and MITRE ids. */
  eventTerms: Term;
}
