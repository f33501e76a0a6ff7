import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { SelectField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { PushSteps, PushWait } from "@/components/ui/push-progress";
import { QrCode } from "@/components/ui/qr-code";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Steps } from "@/components/ui/steps";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { sendSecondStep } from "@/lib/client/session";
import { usePush } from "@/lib/client/use-push";
import { stepRequest, type StepOffer, type StepRequest } from "@/lib/model/auth/second-step";
import { methodLabels, type Transaction } from "@/lib/model/mfa/mfa";
import { problem } from "@/lib/model/problem";
import { AuthCard } from "./auth-card";

const submitLabels = {
  push: "Send a push",
  qrcode: "Show a QR code",
  otp: "Sign in",
  answer: "Sign in",
};

function AwaitedPush({
  sent,
  onApproved,
}: {
  sent: Transaction;
  onApproved: () => void;
}): ReactNode {
  async function send(step: "poll" | "cancel"): Promise<Transaction> {
    const verdict = await sendSecondStep({ step });
    if (verdict.state === "authorized") onApproved();
    return verdict;
  }

  const followed = usePush(sent, () => send("poll"));
  const { state, message } = followed.push;
  return (
    <>
      <Steps label="Push">
        <PushSteps push={followed.push} />
      </Steps>
      <PushWait followed={followed} cancel={() => send("cancel")} />
      {state !== "pending" && state !== "authorized" && (
        <Notice tone="danger">
          <Untrusted>{message ?? "The push was not approved."}</Untrusted>
        </Notice>
      )}
    </>
  );
}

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
  const [started, setStarted] = useState<Transaction>();
  const method = methods.find((one) => one === chosen) ?? methods[0] ?? "otp";
  const step = started?.qr ? "answer" : method;

  const form = useForm({
    schema: stepRequest,
    defaultValues: { password: "", code: "" },
    toInput: (typed) => ({ step, ...typed }),
    onSubmit: send,
  });

  async function send(request: StepRequest): Promise<void> {
    const verdict = await sendSecondStep(request);
    form.setValues({ code: "" });
    if (verdict.state === "authorized") onDone();
    else if (verdict.state === "pending") setStarted(verdict);
    else throw problem(403, verdict.message ?? "The MFA service did not let you in.");
  }

  return (
    <AuthCard title="Confirm that it is you">
      {started && !started.qr ? (
        <AwaitedPush sent={started} onApproved={onDone} />
      ) : (
        <Form form={form} label="Second step">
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
                  {...form.field("password", "The password")}
                />
              )}
            </>
          )}
          {(step === "otp" || step === "answer") && (
            <CodeField label="Six-digit code" {...form.field("code", "The code")} />
          )}
          <SubmitButton form={form} className="h-9 w-full">
            {submitLabels[step]}
          </SubmitButton>
        </Form>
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
