"use client";

import type { ReactNode } from "react";
import { Section } from "@/components/ui/facts";
import { CallerCheck } from "./caller-check";
import { DemoHint } from "./demo-links";
import { GrantProgress } from "./grant-progress";
import { GrantRequest } from "./grant-request";
import { useHelpdeskUrl } from "./helpdesk-url";
import { LoginTest } from "./login-test";
import { SignInStatus } from "./sign-in-status";
import { UserActivity } from "./user-activity";
import { UserPage } from "./user-page";

export function LookUpScreen(): ReactNode {
  return (
    <UserPage
      title="Look up"
      purpose="Whether a user can sign in, and if not, what to do about it."
    >
      {(user) => (
        <>
          <Section title="Signing in">
            <SignInStatus policy={user.policy} />
            {user.policy.reasons.some(({ kind }) => kind === "blocked") && (
              <DemoHint page="operator" account={user.account} login={user.who.login}>
                to unblock them, and then look them up again.
              </DemoHint>
            )}
          </Section>
          <UserActivity user={user} />
        </>
      )}
    </UserPage>
  );
}

export function LoginTestScreen(): ReactNode {
  return (
    <UserPage title="Test login" purpose="Proves that a user’s login works. It signs nobody in.">
      {(user) => (
        <Section title="Test their login">
          <LoginTest user={user} />
        </Section>
      )}
    </UserPage>
  );
}

export function CallerScreen(): ReactNode {
  return (
    <UserPage title="Verify caller" purpose="Proves that the caller holds the user’s phone.">
      {(user) => (
        <Section title="Is the caller this user?">
          <CallerCheck user={user} />
        </Section>
      )}
    </UserPage>
  );
}

export function GrantScreen(): ReactNode {
  const [{ grant }] = useHelpdeskUrl();
  return (
    <UserPage
      title="Forgot token"
      purpose="Lets a user who is without their phone sign in with their password alone, for some hours."
    >
      {(user) => (
        <Section title="Grant forgot-token access">
          {grant ? (
            <GrantProgress key={grant} account={user.account} id={grant} />
          ) : (
            <GrantRequest user={user} />
          )}
        </Section>
      )}
    </UserPage>
  );
}
