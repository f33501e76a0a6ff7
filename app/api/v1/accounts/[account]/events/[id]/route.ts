import { getEvent } from "@/lib/api/events";
import { eventWithRecord } from "@/lib/server/events/list";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getEvent, (context, { params }) => eventWithRecord(context, params));
