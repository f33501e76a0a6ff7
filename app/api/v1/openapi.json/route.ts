import { getOpenApi } from "@/lib/api/routes";
import { handle } from "@/lib/server/http/handle";
import { openApiDocument } from "@/lib/server/http/openapi";

export const GET = handle(getOpenApi, () => Promise.resolve(openApiDocument()));
