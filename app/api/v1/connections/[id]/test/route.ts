import { testConnection } from "@/lib/api/connections";
import { testStored } from "@/lib/server/connections/checkup";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(testConnection, (context, { params, body }) =>
  testStored(context, params.id, body),
);
