import { getLastShiftNote } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { lastShiftNote } from "@/lib/server/overview/shift-notes";

export const GET = handle(getLastShiftNote, (context, { query }) =>
  lastShiftNote(context, query.account),
);
