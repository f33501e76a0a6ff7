"use client";

// This may be the only page that is open to the internet, so it leads nowhere else.
import { useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import type { z } from "zod";
import { AuthCard } from "@/components/auth/auth-card";
import { Loading } from "@/components/ui/empty-state";
import { Form, SubmitButton } from "@/components/ui/form";
import { Outcome } from "@/components/ui/outcome";
import { ReadFailure } from "@/components/ui/read-failure";
import { UnsavedPasswordField } from "@/components/ui/secret-fields";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { openGrantLink, redeemGrantLink } from "@/lib/api/mfa/grants";
import type { ResponseOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { useClock } from "@/lib/client/use-clock";
import { useFragment } from "@/lib/client/use-fragment";
import { dottedCode, isBarred } from "@/lib/model/mfa/mfa";
import { isProblem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import { formatBrief } from "@/lib/model/time/time-format";
import { askedOnce } from "./look-up";

const opening = <Loading>Checking the link…</Loading>;

type Redemption = ResponseOf<typeof redeemGrantLink>;

/** `Time` follows the choice of whoever is signed in, and here nobody is. */
function LocalTime({ value }: { value: string | null }): ReactNode {
  return useClock((now) => value !== null && formatBrief(Date.parse(value), now));
}

function DeadLink(): ReactNode {
  return (
    <Outcome tone="warning" title="This link no longer works">
      <p>It has been used, has run out, was cancelled or is not complete.</p>
      <p>
        If you have just used it, sign in with your password as usual. If not, ask the helpdesk for
        a new one.
      </p>
    </Outcome>
  );
}

function adviceFor(response: Redemption): string {
  if (isBarred(response)) {
    const state = response.cause === "blocked" ? "blocked" : "suspended";
    return `Your account is ${state}, so no password will work. This did not count as a try. Ask the helpdesk to restore it, then try again here.`;
  }
  return response.state === "denied"
    ? "Check your password. If you are sure of it, tell the helpdesk: their code may be wrong."
    : "This is not your mistake, and it did not count as a try. Try again, or tell the helpdesk.";
}

function Refusal({ response }: { response: Redemption }): ReactNode {
  const { code, triesLeft } = response;
  return (
    <Outcome tone="danger" title={triesLeft > 0 ? "That did not work" : "That was the last try"}>
      <p>
        {triesLeft > 0
          ? adviceFor(response)
          : "Nothing has changed. Ask the helpdesk to begin again."}
      </p>
      {code && (
        <p className="text-small text-muted">
          Code for the helpdesk: <Untrusted>{dottedCode(code)}</Untrusted>
        </p>
      )}
    </Outcome>
  );
}

interface LinkFormProps {
  token: string;
  link: ResponseOf<typeof openGrantLink>;
  /** The link's deadline, by this device's clock. */
  endsAt: number;
}

function LinkForm({ token, link, endsAt }: LinkFormProps): ReactNode {
  const [response, setResponse] = useState<Redemption | null>(null);
  const [isDead, setDead] = useState(false);
  const [requestFailure, setRequestFailure] = useState<string | null>(null);
  const hasExpired = useClock((now) => now >= endsAt);
  const form = useForm({
    schema: redeemGrantLink.body,
    defaultValues: { token, password: "" },
    onSubmit: redeem,
  });

  async function redeem(body: z.output<typeof redeemGrantLink.body>): Promise<void> {
    form.setValues({ password: "" });
    try {
      setResponse(await call(redeemGrantLink, { body }));
    } catch (error) {
      if (isProblem(error) && error.body.grantEnded) setRequestFailure(error.message);
      else if (statusOf(error) === 403 || statusOf(error) === 404) setDead(true);
      else throw error;
    }
  }

  if (isDead) return <DeadLink />;
  if (requestFailure !== null) {
    return (
      <Outcome tone="warning" title="It may have worked">
        {requestFailure}
      </Outcome>
    );
  }
  if (response?.state === "authorized") {
    return (
      <Outcome tone="accent" title="You can sign in now">
        <p>
          Your password alone lets you in until <LocalTime value={response.until} />. After that,
          you need your phone again.
        </p>
        <p>You can close this page.</p>
      </Outcome>
    );
  }
  if (response?.triesLeft === 0) return <Refusal response={response} />;
  if (hasExpired && !form.isBusy) return <DeadLink />;
  const isSettled = !form.isBusy && form.failure === null;
  return (
    <>
      <p className="wrap-anywhere">
        Your helpdesk made this link for{" "}
        <b className="font-semibold">
          <Untrusted>{link.username}</Untrusted>
        </b>
        . Confirm your password, and for {counted(link.hours, "hour")} it will be enough to sign in.
        The helpdesk does not see it.
      </p>
      <Form form={form} label="Confirm">
        <UnsavedPasswordField
          label="Your usual password"
          // A phone zooms in on a field with smaller text.
          className="h-11 text-title"
          {...form.field("password", "The password")}
        />
        <SubmitButton form={form} className="h-11 w-full">
          Confirm password
        </SubmitButton>
        {response && isSettled && <Refusal response={response} />}
      </Form>
      <p className="text-body text-muted">
        {counted((response ?? link).triesLeft, "try", "tries")} left, until{" "}
        <LocalTime value={link.deadline} />. If you did not ask for this, type nothing, and tell
        your helpdesk.
      </p>
    </>
  );
}

function OpenedLink({ token }: { token: string }): ReactNode {
  const { data, dataUpdatedAt, error, refetch } = useQuery({
    ...askedOnce,
    gcTime: 0,
    queryKey: [openGrantLink.path, useId()],
    queryFn: () => call(openGrantLink, { body: { token } }),
  });
  if (data) {
    const endsAt = dataUpdatedAt + data.secondsLeft * SECOND;
    return <LinkForm token={token} link={data} endsAt={endsAt} />;
  }
  if (!error) return opening;
  if ([400, 404, 409].includes(statusOf(error) ?? 0)) return <DeadLink />;
  return <ReadFailure what="this link" reason={error.message} onRetry={refetch} />;
}

export function LinkPage(): ReactNode {
  const token = useFragment();
  return (
    <AuthCard title="Sign in without your phone">
      <div className="space-y-4 text-lead">
        {token === null ? opening : token ? <OpenedLink key={token} token={token} /> : <DeadLink />}
      </div>
    </AuthCard>
  );
}
