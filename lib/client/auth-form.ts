// next-auth's own client would send the browser to its one configured address.
import { z } from "zod";
import { request } from "./request";

const csrf = z.object({ csrfToken: z.string() });

export async function postAuthForm(
  action: string,
  fields: Record<string, string> = {},
): Promise<unknown> {
  const { csrfToken } = csrf.parse(await (await request("/api/auth/csrf")).json());
  const body = new URLSearchParams({ ...fields, csrfToken, json: "true" });
  return (await request(`/api/auth/${action}`, { method: "POST", body })).json();
}

/** Kept apart from the sign-in code, because every page bundles this function. */
export async function signOut(): Promise<void> {
  await postAuthForm("signout");
}
