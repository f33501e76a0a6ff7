"use client";

import { useState, type ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { signIn } from "@/lib/client/session";
import type { StepOffer } from "@/lib/model/auth/second-step";
import type { SignInOptions } from "@/lib/model/people/security";
import { AuthCard } from "./auth-card";
import { CredentialsForm, type Credentials } from "./credentials-form";
import { DemoRoles } from "./demo-roles";
import { enter } from "./enter";
import { SecondStep } from "./second-step";
import { SsoButton } from "./sso-button";

interface Props extends SignInOptions {
  returnTo: string;
  /** Why the last attempt, made elsewhere, did not sign the person in. */
  refusal: string | null;
  offer?: StepOffer | undefined;
}

export function SignIn({
  returnTo,
  refusal,
  demoRoles,
  needsFirstAdmin,
  byPassword,
  bySso,
  ...start
}: Props): ReactNode {
  const [offer, setOffer] = useState(start.offer);
  const done = (): void => enter(returnTo);

  async function submit({ email, password }: Credentials): Promise<void> {
    const { secondStep } = await signIn(email, password);
    if (secondStep) setOffer(secondStep);
    else done();
  }

  if (offer)
    return <SecondStep offer={offer} onDone={done} onRestart={() => setOffer(undefined)} />;
  return (
    <AuthCard title="Sign in">
      {refusal && <Notice tone="danger">{refusal}</Notice>}
      {demoRoles.length > 0 && <DemoRoles roles={demoRoles} onDone={done} />}
      {needsFirstAdmin && (
        <Notice tone="warning">
          There is no admin yet. Open the set-up link that Parapet printed, in its terminal or log,
          when it started.
        </Notice>
      )}
      {bySso && <SsoButton returnTo={returnTo} isOnlyWay={!byPassword} />}
      {byPassword && <CredentialsForm submitLabel="Sign in" onSubmit={submit} />}
      {!byPassword && !bySso && (
        <Notice tone="warning">
          Password sign-in is off, and single sign-on is no longer set up. Whoever runs Parapet can
          fix that with <code>parapet sign-in reset</code>.
        </Notice>
      )}
    </AuthCard>
  );
}
