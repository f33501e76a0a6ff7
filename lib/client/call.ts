import type { z } from "zod";
import { urlOf, type ResponseOf, type Arguments, type Route } from "@/lib/api/route";
import { problem } from "@/lib/model/problem";
import { request, statusOf } from "./request";
import { hasExpired, setExpired, whenSignedInAgain } from "./sign-in-expiry";

interface AnyArguments {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  idempotencyKey?: string;
}

function send(route: Route, args: AnyArguments, signal?: AbortSignal): Promise<Response> {
  return request(urlOf(route, args), {
    method: route.method,
    signal,
    headers: {
      ...(args.body !== undefined && {
        "Content-Type": route.upload ? "application/octet-stream" : "application/json",
      }),
      ...(args.idempotencyKey && { "Idempotency-Key": args.idempotencyKey }),
    },
    body: args.body instanceof Uint8Array ? args.body.slice() : JSON.stringify(args.body),
  });
}

/**
 * If the session has expired, a read waits for the next sign-in, so that an open form is not
 * replaced by an error. A write fails instead, because hours later it may no longer be wanted.
 */
async function sendSignedIn(
  route: Route,
  args: AnyArguments,
  signal?: AbortSignal,
): Promise<Response> {
  if (route.permission === "public") return send(route, args, signal);
  if (!hasExpired()) {
    try {
      return await send(route, args, signal);
    } catch (error) {
      if (statusOf(error) !== 401) throw error;
      setExpired(true);
    }
  }
  if (route.method !== "GET") {
    throw problem(401, "Your sign-in had ended, so nothing was done. Try again.");
  }
  await whenSignedInAgain();
  // Ignore a timeout that fired while we were waiting for the sign-in.
  return send(route, args, signal?.aborted ? undefined : signal);
}

/** Calls a declared route, and checks the response against its schema. */
export function call<R extends Route>(
  route: R,
  args: Arguments<R>,
  signal?: AbortSignal,
): Promise<ResponseOf<R>>;
export async function call(
  route: Route,
  args: AnyArguments,
  signal?: AbortSignal,
): Promise<z.output<z.ZodType>> {
  const response = await sendSignedIn(route, args, signal);
  const parsed = route.response.safeParse(await response.json().catch(() => undefined));
  if (parsed.success) return parsed.data;
  throw problem(
    500,
    "Parapet's answer could not be read. If it was just updated, reload the page.",
  );
}
