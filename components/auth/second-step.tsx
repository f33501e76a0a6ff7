import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/labelled-field";
import { QrCode } from "@/components/ui/qr-code";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { useSubmission } from "@/components/ui/use-submission";
import { sendSecondStep } from "@/lib/client/session";
import { methodLabels, type Transaction } from "@/lib/model/mfa";
import { problem } from "@/lib/model/problem";
import type { StepOffer, StepRequest } from "@/lib/model/second-step";
import { AuthCard } from "./auth-card";
import { AwaitedPush } from "./awaited-push";

const deeds = { push: "Send a push", qrcode: "Show a QR code", otp: "Sign in", answer: "Sign in" };

interface Props {
  offer: StepOffer;
  onDone: () => void;
  onRestart: () => void;
}

export function SecondStep({
  offer: { methods, needsPassword },
  onDone,
  onRestart,
}: Props): ReactNode {
  const [chosen, setChosen] = useState("");
  const [password, setPassword] = useState("");
  const [code, setCode] = useState("");
  const [started, setStarted] = useState<Transaction>();
  const submission = useSubmission({ code: "The code", password: "The password" });
  const method = methods.find((one) => one === chosen) ?? methods[0] ?? "otp";
  const step = started?.qr ? "answer" : method;

  async function send(): Promise<void> {
    const request: StepRequest = { step, password, code };
    const verdict = await sendSecondStep(request);
    setCode("");
    if (verdict.state === "authorized") onDone();
    else if (verdict.state === "pending") setStarted(verdict);
    else throw problem(403, verdict.message ?? "The MFA service did not let you in.");
  }

  return (
    <AuthCard title="Confirm that it is you">
      {started && !started.qr ? (
        <AwaitedPush sent={started} onApproved={onDone} />
      ) : (
        <SubmissionForm label="Second step" submission={submission} onSubmit={send}>
          {started?.qr ? (
            <>
              <p className="text-muted">
                Scan this with your authenticator app, and type its answer.
              </p>
              <QrCode label="QR code to scan" text={started.qr} />
            </>
          ) : (
            <>
              <SelectField
                label="Method"
                choices={methods.map((value) => ({ value, label: methodLabels[value] }))}
                value={method}
                onChange={setChosen}
              />
              {needsPassword && (
                <UnsavedPasswordField
                  autoFocus
                  label="Password of the MFA service"
                  value={password}
                  fault={submission.faults.password}
                  onChange={setPassword}
                />
              )}
            </>
          )}
          {(step === "otp" || step === "answer") && (
            <CodeField
              label="Six-digit code"
              value={code}
              fault={submission.faults.code}
              onChange={setCode}
            />
          )}
          <SubmitButton of={submission} className="h-9 w-full">
            {deeds[step]}
          </SubmitButton>
        </SubmissionForm>
      )}
      <div className="flex gap-2 border-t pt-4">
        {started && (
          <Button onClick={() => setStarted(undefined)}>Try again, or another way</Button>
        )}
        <Button onClick={onRestart}>Start again</Button>
      </div>
    </AuthCard>
  );
}
