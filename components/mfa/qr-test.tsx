import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { Failure } from "@/components/ui/notice";
import { QrCode } from "@/components/ui/qr-code";
import { CodeField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { TimeLeft } from "@/components/ui/time-left";
import { useForm } from "@/components/ui/use-form";
import { cancelTransaction, testQrCode } from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import { useClock } from "@/lib/client/use-clock";
import { CHALLENGE_TTL, type Transaction } from "@/lib/model/mfa/mfa";
import { TestResult, TestSteps, type StartedProps } from "./test-steps";

const runOut: Transaction = { state: "expired", message: "The QR code expired before it was answered." };

export function QrTest({
  user: { account, who, policy },
  started,
  onAgain,
}: StartedProps): ReactNode {
  const [deadline] = useState(() => Date.now() + CHALLENGE_TTL);
  const [response, setResponse] = useState<Transaction | null>(null);
  const isLate = useClock((now) => now >= deadline);

  // A mistyped answer can be given again.
  const isSettled = response?.state === "authorized" || response?.state === "expired";
  const isOver = isSettled || isLate;
  const verdict = isLate && !isSettled ? runOut : response;

  const form = useForm({
    schema: testQrCode.body,
    defaultValues: { code: "" },
    toInput: ({ code }) => ({ ...who, transactionId: started.id, code }),
    onSubmit: async (body): Promise<void> => {
      setResponse(null);
      form.setValues({ code: "" });
      setResponse(await call(testQrCode, { params: { account }, body }));
    },
  });

  const cancel = useMutation({
    mutationFn: () => call(cancelTransaction, { params: { account, id: started.id } }),
    onSuccess: setResponse,
  });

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
              <Form form={form} label="Answer">
                <p className="text-muted">
                  The user scans this with their authenticator app, which then shows six digits.
                </p>
                <CodeField
                  label="Six-digit answer"
                  autoFocus
                  {...form.field("code", "The answer")}
                />
                <div className="flex flex-wrap items-center gap-2">
                  <SubmitButton form={form}>Check answer</SubmitButton>
                  <Button onClick={() => cancel.isPending || cancel.mutate()}>Cancel</Button>
                  <TimeLeft until={deadline} />
                </div>
                <Failure>{cancel.error?.message}</Failure>
              </Form>
            </div>
          )}
        </Step>
      </TestSteps>
      <TestResult verdict={verdict} onAgain={isOver ? onAgain : undefined} />
    </>
  );
}
