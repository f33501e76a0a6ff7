import { matchDevices } from "@/lib/api/devices";
import { matchAgainstFleet } from "@/lib/server/devices/match";
import { handle } from "@/lib/server/http/handle";

export const POST = handle(matchDevices, (context, { body, query }) =>
  matchAgainstFleet(context, body, query),
);
