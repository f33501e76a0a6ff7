"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ComponentProps, type ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { openPasswordLink, redeemPasswordLink } from "@/lib/api/people/invitations";
import { call } from "@/lib/client/call";
import { signIn } from "@/lib/client/session";
import { useFragment } from "@/lib/client/use-fragment";
import type { SignInOptions } from "@/lib/model/people/security";
import { messageOf } from "@/lib/model/problem";
import { AuthCard } from "./auth-card";
import { CredentialsForm, type Credentials } from "./credentials-form";
import { enter } from "./enter";
import { SignIn } from "./sign-in";
import { SsoButton } from "./sso-button";

const opening = <AuthCard title="Opening your link…">{null}</AuthCard>;

function OpenedLink({ token, options }: { token: string; options: SignInOptions }): ReactNode {
  const { byPassword, bySso } = options;
  const [sequel, setSequel] = useState<Pick<ComponentProps<typeof SignIn>, "offer" | "refusal">>();
  const { data: link, error } = useQuery({
    queryKey: [openPasswordLink.path, token],
    gcTime: 0,
    queryFn: () => call(openPasswordLink, { body: { token } }),
    staleTime: Infinity,
  });

  async function submit({ password, code }: Credentials): Promise<void> {
    const { email } = await call(redeemPasswordLink, { body: { token, password, code } });
    try {
      const { secondStep } = await signIn(email, password);
      if (secondStep) setSequel({ offer: secondStep, refusal: null });
      else enter();
    } catch (failure) {
      setSequel({
        refusal: `Your password is set, but you are not signed in. ${messageOf(failure)}`,
      });
    }
  }

  if (sequel) return <SignIn {...options} {...sequel} returnTo="/" />;
  if (error) {
    return (
      <AuthCard title="This link did not open">
        <Notice tone="danger">{error.message}</Notice>
        <a href="/login" className={buttonStyle()}>
          Go to sign-in
        </a>
      </AuthCard>
    );
  }
  if (!link) return opening;
  return (
    <AuthCard title={link.joined ? "Set a new password" : "Join Parapet"}>
      <p className="wrap-anywhere text-muted">This link is for {link.email}, and works once.</p>
      {bySso && <SsoButton returnTo="/" isOnlyWay={!byPassword} />}
      {byPassword && (
        <CredentialsForm
          isNewPassword
          submitLabel="Set password"
          email={link.email}
          needsCode={link.needsCode}
          onSubmit={submit}
        />
      )}
    </AuthCard>
  );
}

/** The page of an invitation or a reset link. The sign-in that follows is an ordinary one. */
export function Join(options: SignInOptions): ReactNode {
  const token = useFragment();
  return token === null ? opening : <OpenedLink key={token} token={token} options={options} />;
}
