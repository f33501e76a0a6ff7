import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { branding, brandingChange } from "@/lib/model/reports/branding";
import { route } from "@/lib/api/route";

export const getBranding = route({
  method: "GET",
  path: "/branding",
  summary: "The provider's name and logo, which head each PDF",
  permission: "signedIn",
  response: branding,
});

export const changeBranding = route({
  method: "PATCH",
  path: "/branding",
  summary: "Set or clear the provider's name",
  permission: "branding:manage",
  audit: "branding.changed",
  body: brandingChange,
  response: branding,
});

export const uploadLogo = route({
  method: "POST",
  path: "/branding/logo",
  summary: "Set the logo from the bytes of a PNG or JPEG",
  permission: "branding:manage",
  audit: "branding.changed",
  upload: true,
  maxBytes: limits.logoBytes,
  body: z.custom<Uint8Array<ArrayBuffer>>(),
  response: branding,
});

export const removeLogo = route({
  method: "DELETE",
  path: "/branding/logo",
  summary: "Make new PDFs without a logo",
  permission: "branding:manage",
  audit: "branding.changed",
  response: branding,
});

export const getLogo = route({
  method: "GET",
  path: "/branding/logo",
  summary: "The image of a logo, today's or an earlier one",
  permission: "signedIn",
  query: z.object({ id: z.string().optional().describe("A `logoId`. Without it, today's logo") }),
  produces: ["image/png", "image/jpeg"],
  response: z.string(),
});
