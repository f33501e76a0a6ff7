"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { signIn } from "@/lib/client/session";
import type { Role } from "@/lib/model/people";
import { AuthCard } from "./auth-card";
import { CredentialsForm } from "./credentials-form";
import { DemoRoles } from "./demo-roles";

interface Props {
  returnTo: string;
  demoRoles: Role[];
  needsFirstAdmin: boolean;
}

export function SignIn({ returnTo, demoRoles, needsFirstAdmin }: Props): ReactNode {
  // A full load, so that nothing cached for the person before is left in memory.
  // With no page asked for, this one sends the person on to where their role starts.
  const enter = (): void => location.replace(returnTo === "/" ? "/login" : returnTo);
  return (
    <AuthCard title="Sign in">
      {demoRoles.length > 0 && <DemoRoles roles={demoRoles} onDone={enter} />}
      {needsFirstAdmin && (
        <Notice tone="warning">
          There is no admin yet. Open the set-up link that Parapet printed, in its terminal or log,
          when it started.
        </Notice>
      )}
      <CredentialsForm
        deed="Sign in"
        onSubmit={({ email, password }) => signIn(email, password).then(enter)}
      />
    </AuthCard>
  );
}
