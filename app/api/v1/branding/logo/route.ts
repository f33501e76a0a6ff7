import { getLogo, removeLogo, uploadLogo } from "@/lib/api/reports/branding";
import { handle } from "@/lib/server/core/http/handle";
import { clearLogo, logoImage, setLogo } from "@/lib/server/reports/branding";

export const GET = handle(getLogo, (context, { query }) => logoImage(context, query.id));
export const POST = handle(uploadLogo, (context, { body }) => setLogo(context, body));
export const DELETE = handle(removeLogo, clearLogo);
