"use client";

import type { ReactNode } from "react";
import { createFirstAdmin } from "@/lib/api/people/invitations";
import { call } from "@/lib/client/call";
import { signIn } from "@/lib/client/session";
import { problem } from "@/lib/model/problem";
import { AuthCard } from "./auth-card";
import { CredentialsForm, type Credentials } from "./credentials-form";

async function create({ email, password }: Credentials): Promise<void> {
  // The token is in the fragment, which browsers send to no server and no log.
  const token = location.hash.slice(1);
  if (!token)
    throw problem(400, "Open the whole link that Parapet printed, with the part after #.");
  await call(createFirstAdmin, { body: { token, email, password } });
  await signIn(email, password);
  location.replace("/setup/connect");
}

export function FirstAdmin(): ReactNode {
  return (
    <AuthCard title="Create the first admin">
      <p className="text-muted">This link works once. An admin can do everything in Parapet.</p>
      <CredentialsForm submitLabel="Create admin" isNewPassword onSubmit={create} />
    </AuthCard>
  );
}
