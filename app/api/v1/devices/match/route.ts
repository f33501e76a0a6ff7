import { matchDevices } from "@/lib/api/devices/devices";
import { matchAgainstFleet } from "@/lib/server/devices/match";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(matchDevices, (context, { body, query }) =>
  matchAgainstFleet(context, body, query),
);
