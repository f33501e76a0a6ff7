import { NextRequest, NextResponse } from "next/server";
import NextAuth from "next-auth";
import { signInProgress } from "@/lib/model/auth/second-step";
import { problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { callerAddress } from "@/lib/server/core/http/caller-address";
import { checkOrigin } from "@/lib/server/core/http/origin";
import { readBodyText } from "@/lib/server/core/http/read-body";
import { respond } from "@/lib/server/core/http/respond";
import type { Services } from "@/lib/server/core/services";
import { cookieFor, lifetimes } from "@/lib/server/core/sessions/credentials";
import { optionsFor, type Exchange } from "./auth-options";
import { auditSsoFailure } from "./sso";

async function checked(services: Services, request: NextRequest): Promise<NextRequest> {
  if (request.method !== "POST") return request;
  // A script has no origin to send, and next-auth's own token guards these routes as well.
  if (request.headers.has("origin")) checkOrigin(services.settings, request.headers);
  const { url, method, headers } = request;
  return new NextRequest(url, { method, headers, body: await readBodyText(request) });
}

/** Before sign-in is complete: reports what the second step needs, or its progress. */
function progressResponse(services: Services, outcome: NonNullable<Exchange["outcome"]>): Response {
  const response = NextResponse.json(signInProgress.parse(outcome), { status: 202 });
  if ("pending" in outcome) {
    response.cookies.set({
      ...cookieFor(services, "second-step"),
      value: outcome.pending,
      httpOnly: true,
      sameSite: "strict",
      path: "/",
      maxAge: lifetimes.secondStep / SECOND,
    });
  }
  return response;
}

async function backToSignIn(
  services: Services,
  request: NextRequest,
  { outcome, returnTo, address }: Exchange,
): Promise<Response> {
  const failure =
    request.nextUrl.searchParams.get("error") === "access_denied" ? "denied" : "failed";
  if (!outcome) await auditSsoFailure(services, failure, address);
  const query = new URLSearchParams({
    refused: outcome && "refusal" in outcome ? outcome.refusal : failure,
    ...(returnTo !== "/" && { next: returnTo }),
  });
  return new Response(null, { status: 303, headers: { Location: `/login?${query.toString()}` } });
}

export function handleAuth(
  request: NextRequest,
  route: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  return respond(async (services) => {
    const exchange: Exchange = {
      address: callerAddress(request.headers),
      pending: request.cookies.get(cookieFor(services, "second-step").name)?.value ?? "",
      returnTo: "/",
      errors: [],
    };
    const options = optionsFor(services, exchange);
    const [action, provider] = (await route.params).nextauth;
    const offered = provider === undefined || options.providers.some(({ id }) => id === provider);
    if (action === "_log" || !offered) throw problem(404, "There is no such way to sign in.");

    const response: unknown = await NextAuth(await checked(services, request), route, options);
    const { errors, outcome } = exchange;
    if (errors.length > 0) throw errors[0];
    if (!(response instanceof Response)) throw new Error("next-auth gave no response");
    if (outcome && "session" in outcome) return response;
    if (action === "callback" && provider === "sso")
      return backToSignIn(services, request, exchange);
    if (outcome) return progressResponse(services, outcome);

    const destination = response.headers.get("location") ?? (await response.clone().text());
    if (request.method === "POST" && destination.includes("csrf=true")) {
      throw problem(403, "The form has expired, or cookies are blocked. Reload the page.");
    }
    if (destination.includes("/error?error=OAuthSignin")) {
      throw problem(502, "The identity provider cannot be reached. Parapet’s log has the cause.");
    }
    return response;
  });
}
