import { listEvents } from "@/lib/api/events";
import { servedEvents } from "@/lib/server/events/list";
import { handleList } from "@/lib/server/core/http/handle";

export const GET = handleList(listEvents, servedEvents);
