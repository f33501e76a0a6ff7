import type { NoticeEvent, NoticeSubject } from "@/lib/model/notifications/notice";
import type { Flag, Json, Time } from "./values";

export interface NotificationTables {
  notices: {
    /** Names what happened, so that it is announced once. */
    key: string;
    /** Later than that of every notice before it, which makes it a cursor. */
    at: Time;
    event: NoticeEvent;
    subjectType: NoticeSubject["type"];
    subjectId: string;
    /** Empty if it spans several. */
    account: string;
    scope: Json;
    accountNames: string;
    /** The one person who need not be told. */
    causedBy: string | null;
    /** If set, only this destination or person gets it, whichever events they chose. */
    addressee: string | null;
    title: string;
    text: string;
    path: string;
    ticket: string | null;
    /** Its case is announced too, so those who get `caseOpened` do not get it. */
    inCase: Flag;
  };
  /** A row is deleted when its account is disconnected or switched off. */
  watchedAccounts: {
    account: string;
    since: Time;
    stalledSince: Time | null;
    stallAnnounced: Flag;
    /** Set by a restore, until the account has been read again. */
    restoredAt: Time | null;
  };
  webhooks: {
    id: string;
    settings: Json;
    sealedSecrets: string;
    progress: Json;
    lastResult: Json;
    lastLoss: Json;
  };
  queuedMail: {
    /** Makes its Message-ID. */
    id: string;
    webhookId: string;
    /** Empty for notices that span several. */
    account: string;
    /** The time of its first notice. */
    position: Time;
    notices: Json;
    /** The recipients who have it, or were refused for good. */
    settled: Json;
    attempts: number;
    dueAt: Time;
    /** Its last attempt met an outage, so the destination's other mail waits behind it. */
    blocking: Flag;
  };
}
