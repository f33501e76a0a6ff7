import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { QrCode } from "@/components/ui/qr-code";
import { CodeField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { TimeLeft } from "@/components/ui/time-left";
import { useSubmission } from "@/components/ui/use-submission";
import { cancelTransaction, testQrCode } from "@/lib/api/mfa";
import { call } from "@/lib/client/call";
import { useClock } from "@/lib/client/use-clock";
import { ANSWER_LASTS, sixDigits, type Transaction } from "@/lib/model/mfa";
import { parseInput } from "@/lib/model/problem";
import { TestResult, TestSteps, type StartedProps } from "./test-steps";

const runOut: Transaction = { state: "expired", message: "The QR code ran out unanswered." };

export function QrTest({
  user: { account, who, policy },
  started,
  onAgain,
}: StartedProps): ReactNode {
  const [deadline] = useState(() => Date.now() + ANSWER_LASTS);
  const [code, setCode] = useState("");
  const [answer, setAnswer] = useState<Transaction | null>(null);
  const submission = useSubmission({ code: "The answer" });
  const isLate = useClock((now) => now >= deadline);

  // A mistyped answer can be given again.
  const isSettled = answer?.state === "authorized" || answer?.state === "expired";
  const isOver = isSettled || isLate;
  const verdict = isLate && !isSettled ? runOut : answer;

  async function check(): Promise<void> {
    setAnswer(null);
    const body = { ...who, transactionId: started.id, code: parseInput(sixDigits, code, "code") };
    setCode("");
    setAnswer(await call(testQrCode, { params: { account }, body }));
  }

  async function cancel(): Promise<void> {
    setAnswer(await call(cancelTransaction, { params: { account, id: started.id } }));
  }

  const ended =
    verdict?.state === "authorized" ? "done" : verdict?.cancelled ? "stopped" : "failed";
  return (
    <>
      <TestSteps isPasswordAccepted={policy.methods.includes("password")}>
        <Step state="done" title="QR code made" />
        <Step state={isOver ? ended : "current"} title="Scanned, and answered">
          {!isOver && (
            <div className="flex gap-x-5 gap-y-3 max-sm:flex-col sm:items-start">
              <QrCode label="QR code to scan" text={started.qr ?? ""} />
              <SubmissionForm label="Answer" submission={submission} onSubmit={check}>
                <p className="text-muted">
                  The user scans this with their authenticator app, which then shows six digits.
                </p>
                <CodeField
                  label="Six-digit answer"
                  autoFocus
                  value={code}
                  fault={submission.faults.code}
                  onChange={setCode}
                />
                <div className="flex flex-wrap items-center gap-2">
                  <SubmitButton of={submission}>Check answer</SubmitButton>
                  <Button onClick={() => void submission.run(cancel)}>Cancel</Button>
                  <TimeLeft until={deadline} />
                </div>
              </SubmissionForm>
            </div>
          )}
        </Step>
      </TestSteps>
      <TestResult verdict={verdict} onAgain={isOver ? onAgain : undefined} />
    </>
  );
}
