import { matchDevices } from "@/lib/api/devices/devices";
import { handle } from "@/lib/server/core/http/handle";
import { matchAgainstFleet } from "@/lib/server/devices/match";

export const POST = handle(matchDevices, (context, { body, query }) =>
  matchAgainstFleet(context, body, query),
);
