import { useState, type ReactNode } from "react";
import { Form, SubmitButton } from "@/components/ui/form";
import { Refusal } from "@/components/ui/outcome";
import { RadioField } from "@/components/ui/radio-field";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { useForm } from "@/components/ui/use-form";
import { verifyGrant } from "@/lib/api/mfa/grants";
import { call } from "@/lib/client/call";
import type { Grant } from "@/lib/model/mfa/grant";
import { sixDigits, type Verdict } from "@/lib/model/mfa/mfa";
import { counted } from "@/lib/model/text/words";
import { DemoHint } from "./demo-links";
import { grantSteps } from "./grant-facts";

const ways = [
  { value: "link", label: "On a link, so that I never hear it" },
  { value: "here", label: "Here, at my keyboard" },
] as const;

const defaultValues: { verificationCode: string; way: "link" | "here"; password: string } = {
  verificationCode: "",
  way: "link",
  password: "",
};

interface Props {
  grant: Grant;
  onVerified: (link: string | undefined) => Promise<void>;
  /** How to get the verification code. */
  children: ReactNode;
}

/** The last two steps of a grant, which one request makes. */
export function VerifyForm({ grant, onVerified, children }: Props): ReactNode {
  const { account, id, username, hours, triesLeft } = grant;
  const [refusal, setRefusal] = useState<Verdict | null>(null);
  const form = useForm({
    schema: verifyGrant.body,
    defaultValues,
    toInput: ({ verificationCode, way, password }) => ({
      verificationCode,
      password: way === "here" ? password : undefined,
    }),
    onSubmit: async (body): Promise<void> => {
      setRefusal(null);
      form.setValues({ password: "" });
      const { link, ...verdict } = await call(verifyGrant, { params: { account, id }, body });
      await onVerified(link);
      form.setValues({ verificationCode: "" });
      if (!link && verdict.state !== "authorized") setRefusal(verdict);
    },
  });
  const { way, verificationCode } = form.values;
  const hasCode = sixDigits.safeParse(verificationCode).success;

  return (
    <>
      <Step state="current" title={grantSteps.code}>
        {children}
        <CodeField
          label="Verification code"
          form={id}
          {...form.field("verificationCode", "The code")}
        />
      </Step>
      <Step state={hasCode ? "current" : "ahead"} title={grantSteps.password}>
        <Form form={form} id={id} label="Finish the grant">
          <RadioField label="Where do they type it?" choices={ways} {...form.field("way")} />
          {way === "here" && (
            <>
              <UnsavedPasswordField
                label="The user’s password"
                className="block max-w-72"
                {...form.field("password", "The password")}
              />
              <DemoHint page="phone" account={account} login={username}>
                for the password.
              </DemoHint>
            </>
          )}
          <SubmitButton form={form}>
            {way === "here" ? `Grant ${counted(hours, "hour")}` : "Make link"}
          </SubmitButton>
          {refusal && (
            <Refusal
              title={`Not granted: ${counted(triesLeft, "try", "tries")} left`}
              verdict={refusal}
            />
          )}
        </Form>
      </Step>
    </>
  );
}
