import type { Json, Time } from "./values";

export interface OverviewTables {
  visits: {
    person: string;
    /** When they last had the overview open. */
    seenAt: Time;
    /** When the visit before that one ended. */
    previousAt: Time | null;
  };
  shiftNotes: {
    id: string;
    /** Empty if it has several, and `*` if it has all. */
    account: string;
    accounts: Json;
    text: string;
    author: string;
    writtenAt: Time;
  };
  shiftNoteAccounts: { id: string; account: string };
}
