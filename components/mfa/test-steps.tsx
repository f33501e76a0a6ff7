import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Outcome, Refusal } from "@/components/ui/outcome";
import { Step, Steps } from "@/components/ui/steps";
import type { Transaction, Verdict } from "@/lib/model/mfa/mfa";
import type { FoundUser } from "./look-up";

/** A push or a QR code that waits for its answer. */
export type Started = Transaction & { id: string };

export function isStarted(transaction: Transaction): transaction is Started {
  return transaction.state === "pending" && transaction.id !== undefined;
}

export interface StartedProps {
  user: FoundUser;
  started: Started;
  onAgain: () => void;
}

interface StepsProps {
  /** The service starts no push and no QR code for a wrong password. */
  isPasswordAccepted?: boolean;
  children: ReactNode;
}

export function TestSteps({ isPasswordAccepted, children }: StepsProps): ReactNode {
  return (
    <Steps label="Steps of the test">
      <Step state="done" title="The policy has this method" />
      {isPasswordAccepted && <Step state="done" title="Password accepted" />}
      {children}
    </Steps>
  );
}

interface ResultProps {
  verdict: Verdict | null;
  onAgain?: () => void;
}

export function TestResult({ verdict, onAgain }: ResultProps): ReactNode {
  if (!verdict || verdict.state === "pending") return null;
  return (
    <>
      {verdict.state === "authorized" ? (
        <Outcome tone="accent" title="The login works">
          The service accepted it. Nobody has been signed in.
        </Outcome>
      ) : (
        <Refusal title="The login did not work" verdict={verdict} />
      )}
      {onAgain && <Button onClick={onAgain}>Test again</Button>}
    </>
  );
}
