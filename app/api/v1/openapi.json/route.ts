import { getOpenApi } from "@/lib/api/routes";
import { handle } from "@/lib/server/core/http/handle";
import { openApiDocument } from "@/lib/server/core/http/openapi";

export const GET = handle(getOpenApi, () => Promise.resolve(openApiDocument()));
