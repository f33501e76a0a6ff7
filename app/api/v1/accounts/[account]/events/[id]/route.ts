import { getEvent } from "@/lib/api/events";
import { handle } from "@/lib/server/core/http/handle";
import { eventWithRecord } from "@/lib/server/events/list";

export const GET = handle(getEvent, (context, { params }) => eventWithRecord(context, params));
