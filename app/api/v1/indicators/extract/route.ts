import { extractIndicators } from "@/lib/api/watchlists/indicators";
import { handle } from "@/lib/server/core/http/handle";
import { extractFrom } from "@/lib/server/watchlists/extract";

export const POST = handle(extractIndicators, (context, { body }) => extractFrom(context, body));
