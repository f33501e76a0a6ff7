import { changeBranding, getBranding } from "@/lib/api/reports/branding";
import { handle } from "@/lib/server/core/http/handle";
import { currentBranding, setProviderName } from "@/lib/server/reports/branding";

export const GET = handle(getBranding, currentBranding);
export const PATCH = handle(changeBranding, (context, { body }) =>
  setProviderName(context, body.name),
);
