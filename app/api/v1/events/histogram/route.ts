import { eventHistogram } from "@/lib/api/events";
import { handle } from "@/lib/server/core/http/handle";
import { histogramOf } from "@/lib/server/core/lists/summaries";
import { servedEvents } from "@/lib/server/events/list";

export const GET = handle(eventHistogram, (context, { query }) =>
  histogramOf(context, servedEvents, query),
);
