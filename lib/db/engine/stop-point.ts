/**
 * An always-true predicate. SQLite cannot be interrupted, so the reader replaces it with a check
 * for cancellation. Put it first in each `where` that may scan many rows.
 */
export const STOP_POINT = "true /* stop point */";
