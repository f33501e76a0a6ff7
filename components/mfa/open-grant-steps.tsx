import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ConsoleLink } from "@/components/ui/console-link";
import { CopyButton } from "@/components/ui/copy-button";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Refusal } from "@/components/ui/outcome";
import { RadioField } from "@/components/ui/radio-field";
import { CodeField, UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Step } from "@/components/ui/steps";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { VendorText } from "@/components/ui/vendor-text";
import { verifyGrant } from "@/lib/api/mfa/grants";
import { call } from "@/lib/client/call";
import type { Grant } from "@/lib/model/mfa/grant";
import { sixDigits, type Verdict } from "@/lib/model/mfa/mfa";
import { counted } from "@/lib/model/text/words";
import { DemoHint } from "./demo-links";
import { grantSteps } from "./grant-facts";

type OwnGrant = Grant & { activationCode: string | null };

function Activation({ grant }: { grant: OwnGrant }): ReactNode {
  const { account, username, hours, activationCode } = grant;
  if (activationCode === null) return null;
  return (
    <>
      <div className="w-fit rounded-md border bg-sunken px-3 py-1.5">
        <p className="text-small text-muted">Activation code</p>
        <p className="flex items-center gap-2">
          <output aria-label="Activation code" className="font-mono text-display tracking-widest">
            {activationCode}
          </output>
          <CopyButton label="the activation code" text={activationCode} />
        </p>
      </div>
      <p>
        <VendorText>
          In the vendor’s console, open Forgot Token for{" "}
          <b className="font-semibold">
            <Untrusted>{username}</Untrusted>
          </b>
          . Enter this code and <b className="font-semibold">{counted(hours, "hour")}</b>: with
          other hours, the grant fails. The console answers with a verification code.{" "}
          <ConsoleLink account={account} />
        </VendorText>
      </p>
      <DemoHint page="operator" account={account} login={username}>
        to get it.
      </DemoHint>
    </>
  );
}

function GivenLink({ link }: { link: string | null }): ReactNode {
  if (link === null) return <p className="text-muted">A link is shown only once.</p>;
  return (
    <>
      <p className="flex items-start gap-2 rounded-md border bg-sunken px-3 py-2">
        <output aria-label="Link" className="min-w-0 flex-1 font-mono break-all select-all">
          {link}
        </output>
        <CopyButton label="the link" text={link} />
      </p>
      <p className="text-muted">
        Send it to an address or number that you know is the user’s. It is shown only now, works
        once, lasts 15 minutes and allows three tries.
      </p>
    </>
  );
}

const ways = [
  { value: "link", label: "On a link, so that I never hear it" },
  { value: "here", label: "Here, at my keyboard" },
] as const;

const defaultValues: { verificationCode: string; way: "link" | "here"; password: string } = {
  verificationCode: "",
  way: "link",
  password: "",
};

interface VerifyFormProps {
  grant: Grant;
  onVerified: (link: string | undefined) => Promise<void>;
  /** How to get the verification code. */
  children: ReactNode;
}

/** The last two steps of a grant, which one request makes. */
function VerifyForm({ grant, onVerified, children }: VerifyFormProps): ReactNode {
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

interface Props {
  grant: OwnGrant;
  onChange: () => Promise<unknown>;
}

/** What is left to do for whoever began a grant, as items of `Steps`. */
export function OpenGrantSteps({ grant, onChange }: Props): ReactNode {
  const [link, setLink] = useState<string | null>(null);
  const [isRedoing, setRedoing] = useState(false);

  async function onVerified(newLink: string | undefined): Promise<void> {
    if (newLink) setLink(newLink);
    await onChange();
    if (newLink) setRedoing(false);
  }

  if (grant.state === "awaitingCode" || isRedoing) {
    return (
      <VerifyForm grant={grant} onVerified={onVerified}>
        {isRedoing && <Button onClick={() => setRedoing(false)}>Keep the present link</Button>}
        <Activation grant={grant} />
      </VerifyForm>
    );
  }
  const isOpened = grant.state === "opened";
  return (
    <>
      <Step state="done" title={grantSteps.code} />
      <Step state={isOpened ? "done" : "waiting"} title="The user opens the link">
        <GivenLink link={link} />
        {link && (
          <DemoHint page="phone" account={grant.account} login={grant.username}>
            for the password, and the link in another tab.
          </DemoHint>
        )}
        <Button onClick={() => setRedoing(true)}>Replace the link</Button>
      </Step>
      <Step state={isOpened ? "waiting" : "ahead"} title={grantSteps.password}>
        {grant.note && (
          <Notice tone="warning">
            The last try failed. <Untrusted>{grant.note}</Untrusted>{" "}
            {counted(grant.triesLeft, "try", "tries")} left.
          </Notice>
        )}
      </Step>
    </>
  );
}
