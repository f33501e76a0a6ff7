// next-auth's own client would send the browser to its one configured address.
import { z } from "zod";
import { getMe } from "@/lib/api/people";
import { urlOf } from "@/lib/api/route";
import type { Transaction } from "@/lib/model/mfa";
import type { Role } from "@/lib/model/people";
import { signInProgress, type SignInProgress, type StepRequest } from "@/lib/model/second-step";
import { request } from "./request";

const csrf = z.object({ csrfToken: z.string() });
const destination = z.object({ url: z.url({ protocol: /^https?$/ }) });

async function post(action: string, fields: Record<string, string> = {}): Promise<unknown> {
  const { csrfToken } = csrf.parse(await (await request("/api/auth/csrf")).json());
  const body = new URLSearchParams({ ...fields, csrfToken, json: "true" });
  return (await request(`/api/auth/${action}`, { method: "POST", body })).json();
}

export async function signIn(email: string, password: string): Promise<SignInProgress> {
  return signInProgress.parse(await post("callback/credentials", { email, password }));
}

/** Once it is `authorized`, the browser is signed in. */
export async function sendSecondStep(step: StepRequest): Promise<Transaction> {
  const { verdict } = signInProgress.parse(await post("callback/second-step", step));
  return verdict ?? { state: "authorized" };
}

/** Leaves by script, because the CSP lets a form lead only to Parapet itself. */
export async function leaveForSso(returnTo: string): Promise<void> {
  location.assign(destination.parse(await post("signin/sso", { callbackUrl: returnTo })).url);
}

export async function signInToDemo(role: Role): Promise<void> {
  await post("callback/demo", { role });
}

/** Null if nobody is, or if Parapet cannot say. Unlike `call`, it does not wait for a sign-in. */
export async function whoIsSignedIn(): Promise<string | null> {
  try {
    return getMe.answer.parse(await (await request(urlOf(getMe, {}))).json()).email;
  } catch {
    return null;
  }
}

export async function signOut(): Promise<void> {
  await post("signout");
}
