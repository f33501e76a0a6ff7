import { listEvents } from "@/lib/api/events";
import { handleList } from "@/lib/server/core/http/handle";
import { servedEvents } from "@/lib/server/events/list";

export const GET = handleList(listEvents, servedEvents);
