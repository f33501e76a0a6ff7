import { testNewConnection } from "@/lib/api/connections";
import { testSettings } from "@/lib/server/connections/checkup";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(testNewConnection, (context, { body }) => testSettings(context, body));
