import { useState, type ReactNode } from "react";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { useSubmission } from "@/components/ui/use-submission";
import { startTransaction, testOtp, testPassword } from "@/lib/api/mfa";
import { call } from "@/lib/client/call";
import { sixDigits, type MfaMethod, type Transaction } from "@/lib/model/mfa";
import { invalid, parseInput } from "@/lib/model/problem";
import type { FoundUser } from "./look-up";
import { isStarted, TestResult, TestSteps, type Started } from "./test-steps";

const words: Record<MfaMethod, { alone: string; withPassword: string; deed: string }> = {
  password: { alone: "Password", withPassword: "Password", deed: "Test password" },
  otp: { alone: "One-time code", withPassword: "Password and one-time code", deed: "Test code" },
  qrcode: { alone: "QR code", withPassword: "Password, then a QR code", deed: "Show QR code" },
  push: { alone: "Push", withPassword: "Password, then a push", deed: "Send push" },
};

function send(
  { account, who }: FoundUser,
  method: MfaMethod,
  { password, otp }: { password: string; otp: string },
): Promise<Transaction> {
  const [params, body] = [{ account }, { ...who, password }];
  if (method === "password") return call(testPassword, { params, body });
  if (method === "otp") return call(testOtp, { params, body: { ...body, otp } });
  return call(startTransaction, { params, body: { ...body, type: method } });
}

interface Props {
  user: FoundUser;
  method: MfaMethod;
  onStarted: (started: Started) => void;
}

/** The first call of a test. For a password or a one-time code, it is the only one. */
export function TestStart({ user, method, onStarted }: Props): ReactNode {
  const [password, setPassword] = useState("");
  const [otp, setOtp] = useState("");
  const [verdict, setVerdict] = useState<Transaction | null>(null);
  const submission = useSubmission({ password: "The password", otp: "The code" });
  const needsPassword = method === "password" || user.policy.methods.includes("password");
  const { alone, withPassword, deed } = words[method];

  async function test(): Promise<void> {
    setVerdict(null);
    if (needsPassword && password === "") throw invalid("password", "is empty");
    if (method === "otp") parseInput(sixDigits, otp, "otp");
    setPassword("");
    setOtp("");
    const answer = await send(user, method, { password, otp });
    if (isStarted(answer)) onStarted(answer);
    else setVerdict(answer);
  }

  const ended = verdict?.state === "authorized" ? "done" : "failed";
  return (
    <>
      <TestSteps>
        <Step state={verdict ? ended : "current"} title={needsPassword ? withPassword : alone}>
          <SubmissionForm label="Test" submission={submission} onSubmit={test}>
            {needsPassword && (
              <UnsavedPasswordField
                label="The user’s password"
                className="block max-w-72"
                value={password}
                fault={submission.faults.password}
                onChange={setPassword}
              />
            )}
            {method === "otp" && (
              <CodeField
                label="Six-digit code"
                value={otp}
                fault={submission.faults.otp}
                onChange={setOtp}
              />
            )}
            <SubmitButton of={submission}>{deed}</SubmitButton>
          </SubmissionForm>
        </Step>
      </TestSteps>
      <TestResult verdict={verdict} />
    </>
  );
}
