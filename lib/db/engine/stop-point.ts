/**
 * A test that is always true. SQLite cannot be interrupted, so its reader looks here whether the
 * statement is still wanted. Put one first in each `where` that may go through many rows.
 */
export const STOP_POINT = "true /* stop point */";
