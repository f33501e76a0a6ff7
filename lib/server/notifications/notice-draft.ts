import type { NewNotice } from "@/lib/db/notifications/notices";

/** Something to announce, before its accounts are named and its words are cut to length. */
export type NoticeDraft = Omit<NewNotice, "accountNames">;
