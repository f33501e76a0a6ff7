import type { z } from "zod";
import { urlOf, type AnswerOf, type Arguments, type Route } from "@/lib/api/route";
import { signInPath } from "@/lib/model/local-path";
import { problem } from "@/lib/model/problem";
import { request, statusOf } from "./request";

interface AnyArguments {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  idempotencyKey?: string;
}

/** Calls a declared route, and checks the answer against its schema. */
export function call<R extends Route>(
  route: R,
  args: Arguments<R>,
  signal?: AbortSignal,
): Promise<AnswerOf<R>>;
export async function call(
  route: Route,
  args: AnyArguments,
  signal?: AbortSignal,
): Promise<z.output<z.ZodType>> {
  const response = await request(urlOf(route, args), {
    method: route.method,
    signal,
    headers: {
      ...(args.body !== undefined && {
        "Content-Type": route.upload ? "application/octet-stream" : "application/json",
      }),
      ...(args.idempotencyKey && { "Idempotency-Key": args.idempotencyKey }),
    },
    body: args.body instanceof Uint8Array ? args.body.slice() : JSON.stringify(args.body),
  }).catch((error: unknown) => {
    if (statusOf(error) === 401 && route.permission !== "public") {
      location.assign(signInPath(location.pathname + location.search));
    }
    throw error;
  });
  const answer = route.answer.safeParse(await response.json().catch(() => undefined));
  if (answer.success) return answer.data;
  throw problem(
    500,
    "Parapet's answer could not be read. If it was just updated, reload the page.",
  );
}
