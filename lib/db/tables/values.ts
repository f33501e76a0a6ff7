/** Epoch milliseconds. */
export type Time = number;
export type Flag = 0 | 1;
export type Json = string;
/** Folded and never null, for sorting and for exact matches. */
export type Key = string;

export interface Keyed {
  account: string;
  id: string;
}

/** One of the values of a field that may have several. */
export interface Term extends Keyed {
  field: string;
  value: Key;
  label: string | null;
}
