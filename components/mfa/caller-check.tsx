import Link from "next/link";
import { useState, type ReactNode } from "react";
import { Button, buttonStyle } from "@/components/ui/button";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { Outcome, Refusal } from "@/components/ui/outcome";
import { PushWait } from "@/components/ui/push-progress";
import { Step, Steps, type StepState } from "@/components/ui/steps";
import { useForm } from "@/components/ui/use-form";
import { useSubmit } from "@/components/ui/use-submit";
import { giveReference, startCallerCheck } from "@/lib/api/mfa/mfa";
import { call } from "@/lib/client/call";
import type { Transaction } from "@/lib/model/mfa/mfa";
import { whyNoCallerCheck } from "@/lib/model/mfa/policy";
import { DemoHint } from "./demo-links";
import { helpdeskPath, useHelpdeskUrl } from "./helpdesk-url";
import type { FoundUser } from "./look-up";
import { isStarted, type StartedProps } from "./test-steps";
import { useOwnPush } from "./use-own-push";

const refused = "The caller is not verified";

function Script(): ReactNode {
  return (
    <p className="border-l-2 border-accent pl-2.5">
      <span className="block text-small text-muted">Say to the caller</span>
      “I am sending a request to your phone. Open it, read me the reference in its details, and only
      then approve it.”
    </p>
  );
}

function Conditions({ user: { account }, started, onAgain }: StartedProps): ReactNode {
  const [place] = useHelpdeskUrl();
  const { followed, cancel } = useOwnPush(account, started);
  const { push } = followed;
  const isPending = push.state === "pending";
  const isVerified = push.state === "authorized";
  const stateOf = (isMet: boolean | undefined, open: StepState): StepState =>
    isVerified || isMet ? "done" : isPending ? open : "stopped";

  const form = useForm({
    schema: giveReference.body,
    defaultValues: { reference: "" },
    onSubmit: async (body): Promise<void> => {
      followed.learn(await call(giveReference, { params: { account, id: started.id }, body }));
      form.setValues({ reference: "" });
    },
  });

  return (
    <>
      <Steps label="Conditions">
        <Step state={stateOf(push.referenceAccepted, "current")} title="The reference is right">
          {isPending && !push.referenceAccepted && (
            <Form form={form} label="Reference">
              <TextField
                label="Reference that the caller reads out"
                autoFocus
                spellCheck={false}
                className="block max-w-36 font-mono text-lead tracking-widest uppercase"
                {...form.field("reference", "The reference")}
              />
              <SubmitButton form={form}>Check reference</SubmitButton>
            </Form>
          )}
        </Step>
        <Step
          state={stateOf(push.progress === "approved", "waiting")}
          title="Approved on the phone"
        >
          {isPending && (
            <p className="text-muted">
              {push.progress === "approved"
                ? "That alone verifies nobody: the real user may have tapped it by reflex."
                : `The push has ${push.progress === "reached" ? "reached the phone" : "been sent"}.`}
            </p>
          )}
        </Step>
      </Steps>
      <PushWait followed={followed} cancel={cancel} />
      {isVerified && (
        <>
          <Outcome tone="accent" title="The caller is verified">
            They hold the user’s phone. For 15 minutes, this can be the identity check of a grant.
          </Outcome>
          <Link href={helpdeskPath("grant", { ...place, grant: null })} className={buttonStyle()}>
            Grant forgot-token access
          </Link>
        </>
      )}
      {!isVerified && !isPending && (
        <>
          <Refusal title={refused} verdict={push} />
          <Button onClick={onAgain}>Start again</Button>
        </>
      )}
    </>
  );
}

export function CallerCheck({ user }: { user: FoundUser }): ReactNode {
  const { account, who, policy } = user;
  const [sent, setSent] = useState<Transaction | null>(null);
  const form = useSubmit(async () => {
    setSent(null);
    setSent(await call(startCallerCheck, { params: { account }, body: who }));
  });
  const disabledReason = whyNoCallerCheck(policy);
  if (disabledReason) {
    return (
      <Outcome tone="neutral" title="This caller cannot be verified by push">
        {disabledReason} Call them back on a known number, or ask their manager.
      </Outcome>
    );
  }

  return (
    <div className="max-w-2xl space-y-4">
      <p className="text-muted">
        The push carries a reference that only the phone shows. The caller is verified by the right
        reference together with an approval, and by neither alone.
      </p>
      <Script />
      {sent && isStarted(sent) ? (
        <Conditions user={user} started={sent} onAgain={() => setSent(null)} />
      ) : (
        <Form form={form} label="Send">
          <SubmitButton form={form}>Send push</SubmitButton>
          {sent && <Refusal title={refused} verdict={sent} />}
        </Form>
      )}
      <DemoHint page="phone" account={account} login={who.login}>
        to read the reference, and to approve.
      </DemoHint>
    </div>
  );
}
