import { clsx } from "clsx";
import { ExternalLink } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import type { Me } from "@/lib/api/people/me";
import { signIn, whoIsSignedIn } from "@/lib/client/session";
import { signInPath } from "@/lib/model/auth/local-path";
import type { StepOffer } from "@/lib/model/auth/second-step";
import { SECOND } from "@/lib/model/time/time";
import { AuthCard } from "./auth-card";
import { CredentialsForm, type Credentials } from "./credentials-form";
import { DemoRoles } from "./demo-roles";
import { SecondStep } from "./second-step";

const CHECK_EVERY = 3 * SECOND;

interface Props {
  person: Me;
  /** Called when someone has signed in, by any method and in any tab. */
  onSignedIn: (email: string) => void;
}

/** Single sign-on has to leave the page, so it is done in another tab. */
export function SignInAgain({ person, onSignedIn }: Props): ReactNode {
  const { email, role, usesPassword, simulated } = person;
  const [offer, setOffer] = useState<StepOffer>();

  async function check(): Promise<void> {
    const signedIn = await whoIsSignedIn();
    if (signedIn !== null) onSignedIn(signedIn);
  }
  const checkIfSeen = useEffectEvent(() => !document.hidden && void check());
  useEffect(() => {
    const timer = setInterval(() => checkIfSeen(), CHECK_EVERY);
    return () => clearInterval(timer);
  }, []);

  async function submit({ password }: Credentials): Promise<void> {
    const { secondStep } = await signIn(email, password);
    if (secondStep) setOffer(secondStep);
    else await check();
  }

  if (offer) {
    return (
      <SecondStep offer={offer} onDone={() => void check()} onRestart={() => setOffer(undefined)} />
    );
  }
  return (
    <AuthCard title="Your sign-in has ended">
      <p className="wrap-anywhere text-muted">
        Sign in again as {email}, and the page comes back with all that you typed.
      </p>
      {simulated && <DemoRoles roles={[role]} onDone={() => void check()} />}
      {usesPassword && <CredentialsForm submitLabel="Sign in" email={email} onSubmit={submit} />}
      <a
        href={signInPath("/signed-in")}
        target="_blank"
        className={clsx(buttonStyle(usesPassword || simulated ? "plain" : "primary"), "h-9 w-full")}
      >
        Sign in from another tab
        <ExternalLink />
      </a>
      <p className="border-t pt-4 text-muted">
        Not you?{" "}
        <a
          href={signInPath(location.pathname + location.search)}
          className="text-accent underline underline-offset-2"
        >
          Discard this page and sign in
        </a>
      </p>
    </AuthCard>
  );
}
