// next-auth's own client would send the browser to its one configured address.
import { z } from "zod";
import type { Role } from "@/lib/model/people";
import { request } from "./request";

const csrf = z.object({ csrfToken: z.string() });

async function post(action: string, fields: Record<string, string> = {}): Promise<void> {
  const { csrfToken } = csrf.parse(await (await request("/api/auth/csrf")).json());
  const body = new URLSearchParams({ ...fields, csrfToken, json: "true" });
  await request(`/api/auth/${action}`, { method: "POST", body });
}

export function signIn(email: string, password: string): Promise<void> {
  return post("callback/credentials", { email, password });
}

export function signInToDemo(role: Role): Promise<void> {
  return post("callback/demo", { role });
}

export function signOut(): Promise<void> {
  return post("signout");
}
