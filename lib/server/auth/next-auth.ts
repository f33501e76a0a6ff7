import NextAuth, { type AuthOptions } from "next-auth";
import credentialsProvider from "next-auth/providers/credentials";
import { NextRequest } from "next/server";
import { z } from "zod";
import { role } from "@/lib/model/people";
import { parseInput, problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time";
import { callerAddress } from "@/lib/server/http/caller-address";
import { checkOrigin } from "@/lib/server/http/origin";
import { readBodyText } from "@/lib/server/http/read-body";
import { respond } from "@/lib/server/http/respond";
import type { Services } from "@/lib/server/setup/services";
import { lifetimes, personWith, sessionCookie } from "./credentials";
import { signInToDemo, signInWithPassword, signOut } from "./sign-in";

const passwordForm = z.object({ email: z.string().max(1_024), password: z.string().max(1_024) });
const demoForm = z.object({ role });

/** next-auth turns any error into a redirect, so errors are kept here and thrown after it. */
type Keep = <Result>(work: () => Promise<Result>) => Promise<Result | undefined>;

function optionsFor(services: Services, address: string, keep: Keep): AuthOptions {
  const cookie = sessionCookie(services);
  // What next-auth takes for the user's id is the secret of the sign-in, and all the cookie holds.
  const provider = (
    id: string,
    signIn: (form: unknown) => Promise<string>,
  ): AuthOptions["providers"][0] =>
    credentialsProvider({
      id,
      credentials: {},
      authorize: async (form) => (await keep(async () => ({ id: await signIn(form) }))) ?? null,
    });
  const byPassword = provider("credentials", (form) =>
    signInWithPassword(services, parseInput(passwordForm, form, "form"), address),
  );
  const byOneClick = provider("demo", (form) =>
    signInToDemo(services, parseInput(demoForm, form, "form").role, address),
  );
  return {
    secret: services.sealer.keyFor("csrf").toString("base64"),
    providers: services.demo ? [byPassword, byOneClick] : [byPassword],
    pages: { signIn: "/login", error: "/login" },
    session: { strategy: "jwt", maxAge: lifetimes.session / SECOND },
    jwt: { encode: ({ token }) => token?.sub ?? "", decode: ({ token }) => ({ sub: token }) },
    cookies: {
      sessionToken: {
        name: cookie.name,
        options: { httpOnly: true, sameSite: "lax", path: "/", secure: cookie.secure },
      },
    },
    callbacks: {
      async session({ session, token }) {
        const person = await keep(() => personWith(services, "session", token.sub ?? ""));
        return { expires: session.expires, user: person && { email: person.email } };
      },
    },
    events: { signOut: ({ token }) => keep(() => signOut(services, token.sub ?? "", address)) },
  };
}

async function checked(services: Services, request: NextRequest): Promise<NextRequest> {
  if (request.method !== "POST") return request;
  // A script has no origin to send, and next-auth's own token guards these routes as well.
  if (request.headers.has("origin")) checkOrigin(services.settings, request.headers);
  const { url, method, headers } = request;
  return new NextRequest(url, { method, headers, body: await readBodyText(request) });
}

export function handleAuth(
  request: NextRequest,
  route: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  return respond(async (services) => {
    const errors: unknown[] = [];
    const keep: Keep = (work) => work().catch((error: unknown) => void errors.push(error));
    const options = optionsFor(services, callerAddress(request.headers), keep);
    const [action, provider] = (await route.params).nextauth;
    const offered =
      provider === undefined || options.providers.some((one) => idOf(one) === provider);
    if (action === "_log" || !offered) throw problem(404, "There is no such way to sign in.");

    const response: unknown = await NextAuth(await checked(services, request), route, options);
    if (errors.length > 0) throw errors[0];
    if (!(response instanceof Response)) throw new Error("next-auth gave no response");
    const outcome = response.headers.get("location") ?? (await response.clone().text());
    if (request.method === "POST" && outcome.includes("csrf=true")) {
      throw problem(403, "The form has expired, or cookies are blocked. Reload the page.");
    }
    return response;
  });
}

function idOf({ options }: AuthOptions["providers"][0]): string | undefined {
  return z.object({ id: z.string() }).safeParse(options).data?.id;
}
