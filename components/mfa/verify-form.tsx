import { useRef, useState, type ReactNode } from "react";
import { Refusal } from "@/components/ui/outcome";
import { RadioField } from "@/components/ui/radio-field";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { useSubmission } from "@/components/ui/use-submission";
import { verifyGrant } from "@/lib/api/grants";
import { call } from "@/lib/client/call";
import { sixDigits, type Verdict } from "@/lib/model/mfa";
import type { Grant } from "@/lib/model/mfa-grant";
import { parseInput } from "@/lib/model/problem";
import { counted } from "@/lib/model/words";
import { DemoHint } from "./demo-links";
import { grantSteps } from "./grant-facts";

const ways = [
  { value: "link", label: "On a link, so that I never hear it" },
  { value: "here", label: "Here, at my keyboard" },
] as const;

interface Props {
  grant: Grant;
  onAnswer: (link: string | undefined) => Promise<void>;
  /** How to get the verification code. */
  children: ReactNode;
}

/** The last two steps of a grant, which one request makes. */
export function VerifyForm({ grant, onAnswer, children }: Props): ReactNode {
  const { account, id, username, hours, triesLeft } = grant;
  const codeField = useRef<HTMLInputElement>(null);
  const [code, setCode] = useState("");
  const [way, setWay] = useState<(typeof ways)[number]["value"]>("link");
  const [password, setPassword] = useState("");
  const [refusal, setRefusal] = useState<Verdict | null>(null);
  const submission = useSubmission({ verificationCode: "The code", password: "The password" });
  const hasCode = sixDigits.safeParse(code).success;

  async function verify(): Promise<void> {
    setRefusal(null);
    if (!hasCode) codeField.current?.focus();
    const input = { verificationCode: code, password: way === "here" ? password : undefined };
    const body = parseInput(verifyGrant.body, input, "grant");
    setPassword("");
    const { link, ...verdict } = await call(verifyGrant, { params: { account, id }, body });
    await onAnswer(link);
    setCode("");
    if (!link && verdict.state !== "authorized") setRefusal(verdict);
  }

  return (
    <>
      <Step state="current" title={grantSteps.code}>
        {children}
        <CodeField
          ref={codeField}
          label="Verification code"
          form={id}
          value={code}
          fault={submission.faults.verificationCode}
          onChange={setCode}
        />
      </Step>
      <Step state={hasCode ? "current" : "ahead"} title={grantSteps.password}>
        <SubmissionForm id={id} label="Finish the grant" submission={submission} onSubmit={verify}>
          <RadioField label="Where do they type it?" choices={ways} value={way} onChange={setWay} />
          {way === "here" && (
            <>
              <UnsavedPasswordField
                label="The user’s password"
                className="block max-w-72"
                value={password}
                fault={submission.faults.password}
                onChange={setPassword}
              />
              <DemoHint page="phone" account={account} login={username}>
                for the password.
              </DemoHint>
            </>
          )}
          <SubmitButton of={submission}>
            {way === "here" ? `Grant ${counted(hours, "hour")}` : "Make link"}
          </SubmitButton>
          {refusal && (
            <Refusal
              title={`Not granted: ${counted(triesLeft, "try", "tries")} left`}
              verdict={refusal}
            />
          )}
        </SubmissionForm>
      </Step>
    </>
  );
}
