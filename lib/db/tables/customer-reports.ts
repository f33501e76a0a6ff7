import type { Delivery, ReportState, ReportStatus } from "@/lib/model/reports/customer-report";
import type { Json, Time } from "./values";

export interface CustomerReportTables {
  reports: {
    id: string;
    account: string;
    /** The account's name when it was asked for, to sort by. */
    nameKey: string;
    /** Empty unless the period is a month. */
    month: string;
    startsAt: Time;
    endsAt: Time;
    timeZone: string;
    /** Shared by the reports of one request, and the same when that request is repeated. */
    batch: string;
    batchSize: number;
    requestedBy: string;
    requestedAt: Time;
    /** Follows from `state` and `delivery`. */
    status: ReportStatus;
    state: ReportState;
    failure: string | null;
    madeAt: Time | null;
    /** It was made while its account's first sync was under way. */
    inFirstSync: 0 | 1;
    incidentCount: number;
    caseCount: number;
    missingCharacters: Json;
    delivery: Delivery;
    mail: Json | null;
    /** Makes the Message-ID, which every attempt after one request to send shares. */
    mailId: string | null;
    attempts: number;
    /** Of the mail's next attempt. */
    dueAt: Time;
    sentAt: Time | null;
    searchText: string;
  };
  /** Written once. Apart from the rest, so that a list reads none of it. */
  reportContents: { id: string; figures: Json; branding: Json };
}
