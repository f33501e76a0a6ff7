// What the lists of every interface have in common.
import { identifier, anyObject, type Fields } from "./lenient";

/** A record that has an id. Its other fields are read later, and cannot fail. */
export interface WireRecord {
  id: string;
  raw: Fields;
  /** Set in a list that spans a provider's accounts. */
  account?: string;
}

export interface PageResponse {
  records: WireRecord[];
  /** How many calls it took, if not one. */
  calls?: number;
  /** Its records were assembled from an incomplete list, so each may lack some rows. */
  partial?: boolean;
  /** How much of the pass is done with this page, from 0 to 1, if that is known. */
  progress?: number | undefined;
}

export function shareOf(read: number, total: number | null): number | undefined {
  if (total === null) return undefined;
  return read >= total ? 1 : read / total;
}

export interface PassSummary {
  ids: Set<string>;
  unreadable: number;
  /** Why records may be missing; null if the pass is complete. */
  shortfall: string | null;
  /** Sentences that describe missing data which an immediate retry would not recover. */
  notRead?: string[];
  /** Set if the vendor gives only so many records, and had more. */
  cutOff?: boolean;
  /** Handed to the next pass. */
  memory?: unknown;
}

/** Fetches one page with the given function, and stores its records. */
export type PageConsumer = <Page extends PageResponse>(ask: () => Promise<Page>) => Promise<Page>;

export function readRecord(json: unknown, idField: string = "id"): WireRecord | undefined {
  const raw = anyObject.safeParse(json).data;
  const id = identifier.safeParse(raw?.[idField]).data;
  return raw && id !== undefined ? { id, raw } : undefined;
}
