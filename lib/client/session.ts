import { z } from "zod";
import { getMe } from "@/lib/api/people/me";
import { urlOf } from "@/lib/api/route";
import {
  signInProgress,
  type SignInProgress,
  type StepRequest,
} from "@/lib/model/auth/second-step";
import type { Transaction } from "@/lib/model/mfa/mfa";
import type { Role } from "@/lib/model/people/people";
import { postAuthForm } from "./auth-form";
import { request } from "./request";

const destination = z.object({ url: z.url({ protocol: /^https?$/ }) });

export async function signIn(email: string, password: string): Promise<SignInProgress> {
  return signInProgress.parse(await postAuthForm("callback/credentials", { email, password }));
}

/** Once it is `authorized`, the browser is signed in. */
export async function sendSecondStep(step: StepRequest): Promise<Transaction> {
  const { verdict } = signInProgress.parse(await postAuthForm("callback/second-step", step));
  return verdict ?? { state: "authorized" };
}

/** Redirects by script, because the CSP lets forms submit only to Parapet itself. */
export async function leaveForSso(returnTo: string): Promise<void> {
  location.assign(
    destination.parse(await postAuthForm("signin/sso", { callbackUrl: returnTo })).url,
  );
}

export async function signInToDemo(role: Role): Promise<void> {
  await postAuthForm("callback/demo", { role });
}

/** Null if nobody is signed in or the request fails. Unlike `call`, it does not wait for a sign-in. */
export async function whoIsSignedIn(): Promise<string | null> {
  try {
    return getMe.response.parse(await (await request(urlOf(getMe, {}))).json()).email;
  } catch {
    return null;
  }
}
