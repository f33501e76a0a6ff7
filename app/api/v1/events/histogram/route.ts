import { eventHistogram } from "@/lib/api/events";
import { servedEvents } from "@/lib/server/events/list";
import { handle } from "@/lib/server/core/http/handle";
import { histogramOf } from "@/lib/server/core/lists/summaries";

export const GET = handle(eventHistogram, (context, { query }) =>
  histogramOf(context, servedEvents, query),
);
