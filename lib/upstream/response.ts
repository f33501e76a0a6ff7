import { z } from "zod";
import { capitalised } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import type { RawResponse } from "./exchange";
import { UpstreamProblem } from "./failure";
import { text } from "./lenient";

const errorBody = z.object({ title: text, message: text, Message: text, detail: text });

function parseJson(body: string): { json: unknown } | null {
  try {
    return { json: body.trim() === "" ? undefined : JSON.parse(body) };
  } catch {
    return null;
  }
}

export interface UpstreamResponse {
  status: number;
  json: unknown;
}

/** The MFA service writes its code in `detail`, by itself or within a sentence. */
export function errorCodeIn(json: unknown): string | undefined {
  const detail = errorBody.safeParse(json).data?.detail ?? "";
  return /\b201\.?\d{3}\.?\d{3}\b/.exec(detail)?.[0].replaceAll(".", "");
}

/** The vendor's error text, with any echoed secret redacted. */
function errorText(json: unknown, secrets: readonly string[]): string {
  const parts = new Set(Object.values(errorBody.safeParse(json).data ?? {}).filter(Boolean));
  const words = secrets.reduce(
    (rest, secret) => rest.replaceAll(secret, "[secret]"),
    [...parts].join(": "),
  );
  return words.replace(/\p{C}+/gu, " ").slice(0, 300);
}

export function retryAfterMs(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const wait = /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** A success. Anything else is thrown as an upstream problem. */
export function readResponse(
  response: RawResponse,
  vendor: string,
  secrets: readonly string[],
): UpstreamResponse {
  const { status } = response;
  const parsed = parseJson(response.text);
  if (parsed && status < 300) return { status, json: parsed.json };

  const refused = status >= 400 && status < 500 && status !== 408;
  const common = { mayHaveActed: !refused, retryAfterMs: retryAfterMs(response.retryAfter) };
  if (status >= 300 && status < 400) {
    const message = `${capitalised(vendor)} answered with a redirect (${status}), which Parapet never follows. Check the address.`;
    throw new UpstreamProblem({ ...common, kind: "unreadable", message });
  }
  // A 429 means "try later", whether it comes from the service or a proxy.
  if (!parsed && status !== 429) {
    const what = response.text.trimStart().startsWith("<") ? "a web page" : "something";
    const message = `${capitalised(vendor)}, or a proxy before it, answered with ${what} instead of JSON (${status}).`;
    const kind = status >= 500 ? "serverError" : "unreadable";
    throw new UpstreamProblem({ ...common, kind, message });
  }
  const words = errorText(parsed?.json, secrets);
  const outcome = refused ? "refused the call" : "failed";
  const message = `${capitalised(vendor)} ${outcome} (${status}${words && `, “${words}”`}).`;
  const kind = refused ? "refused" : "serverError";
  throw new UpstreamProblem({
    ...common,
    kind,
    message,
    status,
    vendorText: words,
    code: errorCodeIn(parsed?.json),
  });
}
