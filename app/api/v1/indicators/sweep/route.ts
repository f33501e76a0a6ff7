import { sweep } from "@/lib/api/watchlists/watchlists";
import { handle } from "@/lib/server/core/http/handle";
import { sweepFor } from "@/lib/server/watchlists/hits";

export const POST = handle(sweep, sweepFor);
