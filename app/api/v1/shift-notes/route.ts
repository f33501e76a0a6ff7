import { addShiftNote } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { writeShiftNote } from "@/lib/server/overview/shift-notes";

export const POST = handle(addShiftNote, (context, { body }) => writeShiftNote(context, body));
