import type { HonoRequest } from "hono";
import { z } from "zod";
import { parseJson, readBody } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { MfaRefusal, refusal } from "./refusal";

const login = z.string().min(1);
const password = z.string();

export const policyRequest = z.strictObject({
  login,
  originIpAddress: z.ipv4().or(z.literal("")).optional(),
});

export const passwordRequest = policyRequest.extend({ password });

export const otpRequest = passwordRequest.extend({ otp: z.string() });

export const clientDetails = z.strictObject({
  machineName: z.string().default(""),
  osVersion: z.string().default(""),
  domain: z.string().default(""),
});

export const transactionRequest = passwordRequest.extend({
  type: z.enum(["PUSH", "QRCODE"]),
  clientInfoRequest: clientDetails.optional(),
});

export const qrCodeRequest = policyRequest.extend({
  qrCodeResponse: z.string(),
  transactionId: z.string(),
});

export const forgotTokenRequest = z.strictObject({
  login,
  password,
  activationCode: z.string(),
  verificationCode: z.string(),
  interval: z.number(),
});

export const sixDigits = z.string().regex(/^\d{6}$/, "Expected six digits");
export const forgotHours = z.int().min(1).max(72);

const codeErrors = {
  otp: { notDigits: "201115014", notSix: "201115015" },
  qrCodeResponse: { notDigits: "201115016", notSix: "201115017" },
  verificationCode: { notDigits: "201115018", notSix: "201115019" },
  activationCode: { notDigits: "201115020", notSix: "201115021" },
};

function checkFormats(body: Record<string, unknown>): void {
  for (const [name, { notDigits, notSix }] of Object.entries(codeErrors)) {
    const code = body[name];
    if (typeof code !== "string") continue;
    if (/\D/.test(code)) throw new MfaRefusal(400, notDigits, `${name} must be digits`);
    if (code.length !== 6) throw new MfaRefusal(400, notSix, `${name} must be six digits`);
  }
  if (!forgotHours.optional().safeParse(body.interval).success) throw refusal("badInterval");
}

function asInvalidRequest(error: unknown): never {
  throw error instanceof Refusal ? new MfaRefusal(400, "201115003", error.message) : error;
}

export async function readRequest<Body extends Record<string, unknown>>(
  request: HonoRequest,
  schema: z.ZodType<Body>,
): Promise<Body> {
  if (parseJson(await request.text()) === undefined) throw refusal("unreadable");
  const body = await readBody(request, schema).catch(asInvalidRequest);
  checkFormats(body);
  return body;
}
