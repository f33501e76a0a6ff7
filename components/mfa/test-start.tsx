import { useState, type ReactNode } from "react";
import { z } from "zod";
import { Form, SubmitButton } from "@/components/ui/form";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { useForm } from "@/components/ui/use-form";
import { startTransaction, testOtp, testPassword } from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import type { MfaMethod, Transaction } from "@/lib/model/mfa/mfa";
import type { FoundUser } from "./look-up";
import { isStarted, TestResult, TestSteps, type Started } from "./test-steps";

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

interface Props {
  user: FoundUser;
  method: MfaMethod;
  onStarted: (started: Started) => void;
}

/** The first call of a test. For a password or a one-time code, it is the only one. */
export function TestStart({ user, method, onStarted }: Props): ReactNode {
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
