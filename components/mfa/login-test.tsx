import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import { Button } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { Failure, Notice } from "@/components/ui/notice";
import { PushSteps, PushWait } from "@/components/ui/push-progress";
import { QrCode } from "@/components/ui/qr-code";
import { RadioField } from "@/components/ui/radio-field";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { TimeLeft } from "@/components/ui/time-left";
import { useForm } from "@/components/ui/use-form";
import {
  cancelTransaction,
  startTransaction,
  testOtp,
  testPassword,
  testQrCode,
} from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import { useClock } from "@/lib/client/use-clock";
import { CHALLENGE_TTL, methodLabels, type MfaMethod, type Transaction } from "@/lib/model/mfa/mfa";
import { testableMethods } from "@/lib/model/mfa/policy";
import { DemoHint } from "./demo-links";
import type { FoundUser } from "./look-up";
import { SignInStatus } from "./sign-in-status";
import { isStarted, TestResult, TestSteps, type Started, type StartedProps } from "./test-steps";
import { useOwnPush } from "./use-own-push";

function PushTest({ user, started, onAgain }: StartedProps): ReactNode {
  const { followed, cancel } = useOwnPush(user.account, started);
  return (
    <>
      <TestSteps isPasswordAccepted={user.policy.methods.includes("password")}>
        <PushSteps push={followed.push} />
      </TestSteps>
      <PushWait followed={followed} cancel={cancel} />
      <TestResult verdict={followed.push} onAgain={onAgain} />
    </>
  );
}

const runOut: Transaction = {
  state: "expired",
  message: "The QR code expired before it was answered.",
};

function QrTest({ user: { account, who, policy }, started, onAgain }: StartedProps): ReactNode {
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

const words: Record<MfaMethod, { alone: string; withPassword: string; submitLabel: string }> = {
  password: { alone: "Password", withPassword: "Password", submitLabel: "Test password" },
  otp: {
    alone: "One-time code",
    withPassword: "Password and one-time code",
    submitLabel: "Test code",
  },
  qrcode: {
    alone: "QR code",
    withPassword: "Password, then a QR code",
    submitLabel: "Show QR code",
  },
  push: { alone: "Push", withPassword: "Password, then a push", submitLabel: "Send push" },
};

const empty = { password: "", otp: "" };

function send(
  { account, who }: FoundUser,
  method: MfaMethod,
  { password, otp }: typeof empty,
): Promise<Transaction> {
  const [params, body] = [{ account }, { ...who, password }];
  if (method === "password") return call(testPassword, { params, body });
  if (method === "otp") return call(testOtp, { params, body: { ...body, otp } });
  return call(startTransaction, { params, body: { ...body, type: method } });
}

interface TestStartProps {
  user: FoundUser;
  method: MfaMethod;
  onStarted: (started: Started) => void;
}

/** The first call of a test. For a password or a one-time code, it is the only one. */
function TestStart({ user, method, onStarted }: TestStartProps): ReactNode {
  const [verdict, setVerdict] = useState<Transaction | null>(null);
  const needsPassword = method === "password" || user.policy.methods.includes("password");
  const { alone, withPassword, submitLabel } = words[method];

  const form = useForm({
    schema: z.object({
      password: needsPassword ? testPassword.body.shape.password : z.string(),
      otp: method === "otp" ? testOtp.body.shape.otp : z.string(),
    }),
    defaultValues: empty,
    onSubmit: async (typed): Promise<void> => {
      setVerdict(null);
      form.setValues(empty);
      const response = await send(user, method, typed);
      if (isStarted(response)) onStarted(response);
      else setVerdict(response);
    },
  });

  const ended = verdict?.state === "authorized" ? "done" : "failed";
  return (
    <>
      <TestSteps>
        <Step state={verdict ? ended : "current"} title={needsPassword ? withPassword : alone}>
          <Form form={form} label="Test">
            {needsPassword && (
              <UnsavedPasswordField
                label="The user’s password"
                className="block max-w-72"
                {...form.field("password", "The password")}
              />
            )}
            {method === "otp" && (
              <CodeField label="Six-digit code" {...form.field("otp", "The code")} />
            )}
            <SubmitButton form={form}>{submitLabel}</SubmitButton>
          </Form>
        </Step>
      </TestSteps>
      <TestResult verdict={verdict} />
    </>
  );
}

function Attempts({ user, method }: { user: FoundUser; method: MfaMethod }): ReactNode {
  const [started, setStarted] = useState<Started | null>(null);
  if (!started) return <TestStart user={user} method={method} onStarted={setStarted} />;
  const Test = method === "push" ? PushTest : QrTest;
  return <Test user={user} started={started} onAgain={() => setStarted(null)} />;
}

export function LoginTest({ user }: { user: FoundUser }): ReactNode {
  const methods = testableMethods(user.policy);
  const [chosen, setChosen] = useState<MfaMethod>();
  const method = methods.find((one) => one === chosen) ?? methods[0];
  if (method === undefined) {
    return (
      <>
        <p>There is nothing to test, because this user has no sign-in method available.</p>
        <SignInStatus policy={user.policy} />
      </>
    );
  }
  const disabledReasons = user.policy.reasons
    .filter(({ blocks }) => blocks)
    .map(({ text }) => text);
  return (
    <div className="max-w-2xl space-y-4">
      <Notice tone="warning">
        {disabledReasons.length > 0 && (
          <p className="font-medium">Expect this to fail. {disabledReasons.join(" ")}</p>
        )}
        A test is a real attempt: wrong codes count toward blocking the user’s token, and wrong
        passwords toward blocking the user.
      </Notice>
      <RadioField
        label="Method"
        choices={methods.map((value) => ({ value, label: methodLabels[value] }))}
        value={method}
        onChange={setChosen}
      />
      <DemoHint page="phone" account={user.account} login={user.who.login}>
        for the password and the code, or to scan and to approve.
      </DemoHint>
      <Attempts key={method} user={user} method={method} />
    </div>
  );
}
