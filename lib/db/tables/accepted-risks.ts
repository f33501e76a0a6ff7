import type { AcceptedKind } from "@/lib/model/patches/accepted-risk";
import type { Key, Keyed, Time } from "./values";

export interface AcceptedRiskTables {
  /** Parapet's own. A row counts only before `until`, and is then kept for reports of the past. */
  acceptedRisks: Keyed & {
    kind: AcceptedKind;
    value: string;
    valueKey: Key;
    name: string;
    /** Empty once someone has ended it early. */
    reason: string;
    acceptedBy: string;
    acceptedAt: Time;
    until: Time;
    searchText: string;
  };
}
