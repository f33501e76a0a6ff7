import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { z } from "zod";
import { Loading } from "@/components/ui/empty-state";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { RadioField } from "@/components/ui/radio-field";
import { ReadFailure } from "@/components/ui/read-failure";
import { Step, Steps } from "@/components/ui/steps";
import { TickField } from "@/components/ui/tick-field";
import { useForm } from "@/components/ui/use-form";
import { checkGrant, startGrant } from "@/lib/api/mfa/grants";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import { queryKeyOf } from "@/lib/client/use-api-query";
import {
  DEFAULT_HOURS,
  grantWarning,
  identityCheck,
  identityCheckLabels,
  needsAdmin,
  type GrantWarning,
  type IdentityCheck,
} from "@/lib/model/mfa/grant";
import { isProblem, problem } from "@/lib/model/problem";
import { grantSteps, WarningList } from "./grant-facts";
import { useHelpdeskUrl } from "./helpdesk-url";
import { askedOnce, type FoundUser } from "./look-up";

const onlyAnAdmin = "With an open high or critical incident, only an admin can grant this access.";

function warningsIn(error: unknown): GrantWarning[] | undefined {
  return isProblem(error) ? grantWarning.array().safeParse(error.body.warnings).data : undefined;
}

interface GrantFormProps {
  user: FoundUser;
  warnings: GrantWarning[];
  isCallerVerified: boolean;
  /** The server found different warnings from those that were shown. */
  onWarnings: (warnings: GrantWarning[]) => void;
}

function GrantForm({ user, warnings, isCallerVerified, onWarnings }: GrantFormProps): ReactNode {
  const [, setUrl] = useHelpdeskUrl();
  const [isAcknowledged, setAcknowledged] = useState(false);
  const isBarred = !useCan("mfa:override") && needsAdmin(warnings);
  const defaultValues: { hours: string; reason: string; identityCheck?: IdentityCheck } = {
    hours: String(DEFAULT_HOURS),
    reason: "",
    identityCheck: isCallerVerified ? "callerCheck" : undefined,
  };
  const form = useForm({
    schema: startGrant.body,
    defaultValues,
    toInput: (values) => ({
      ...values,
      login: user.who.login,
      hours: Number(values.hours),
      acknowledge: warnings.map(({ kind }) => kind),
    }),
    onSubmit: begin,
  });

  async function begin(body: z.output<typeof startGrant.body>): Promise<void> {
    try {
      const { id } = await call(startGrant, { params: { account: user.account }, body });
      await setUrl({ grant: id });
    } catch (error) {
      const fresh = warningsIn(error);
      if (!fresh) throw error;
      onWarnings(fresh);
      setAcknowledged(false);
      throw problem(409, "The warnings have changed since you began. Read them again.");
    }
  }

  const isUnread = warnings.length > 0 && !isAcknowledged;
  const checks = identityCheck.options.filter((one) => one !== "callerCheck" || isCallerVerified);
  return (
    <Form form={form} label="Grant">
      {warnings.length === 0 ? (
        <p className="text-muted">
          Parapet knows of no open incident, isolated device, denied push or recent grant.
        </p>
      ) : (
        <Notice tone={isBarred ? "danger" : "warning"}>
          <p className="font-medium">
            {isBarred ? onlyAnAdmin : "An intruder with a stolen password would ask for this too."}
          </p>
          <WarningList warnings={warnings} />
          {isBarred && <p className="pt-1">Send an admin the address of this page.</p>}
        </Notice>
      )}
      <div className="grid gap-x-2 gap-y-3 sm:grid-cols-[8rem_minmax(0,1fr)]">
        <TextField
          label="Hours (1 to 72)"
          inputMode="numeric"
          {...form.field("hours", "The hours")}
        />
        <TextField label="Reason or ticket" {...form.field("reason", "The reason")} />
      </div>
      <RadioField
        label="How was their identity checked?"
        choices={checks.map((value) => ({ value, label: identityCheckLabels[value] }))}
        {...form.field("identityCheck", "The identity check")}
      />
      {warnings.length > 0 && !isBarred && (
        <TickField checked={isAcknowledged} onChange={setAcknowledged}>
          I have read the warnings, and want to go on. This is recorded.
        </TickField>
      )}
      <SubmitButton
        form={form}
        unavailable={isBarred ? onlyAnAdmin : isUnread && "Acknowledge the warnings first."}
      >
        Make activation code
      </SubmitButton>
    </Form>
  );
}

export function GrantRequest({ user }: { user: FoundUser }): ReactNode {
  const client = useQueryClient();
  const args = { params: { account: user.account }, body: { login: user.who.login } };
  const queryKey = queryKeyOf(checkGrant, args);
  const { data, error, refetch } = useQuery({
    ...askedOnce,
    gcTime: 0,
    queryKey,
    queryFn: () => call(checkGrant, args),
  });
  return (
    <Steps label="Steps of the grant">
      <Step state="current" title={grantSteps.request}>
        {error && (
          <ReadFailure what="the checks on this user" reason={error.message} onRetry={refetch} />
        )}
        {!data && !error && <Loading>Checking incidents, devices and earlier grants…</Loading>}
        {data && (
          <GrantForm
            user={user}
            warnings={data.warnings}
            isCallerVerified={data.callerVerified}
            onWarnings={(warnings) => client.setQueryData(queryKey, { ...data, warnings })}
          />
        )}
      </Step>
      <Step state="ahead" title={grantSteps.code} />
      <Step state="ahead" title={grantSteps.password} />
    </Steps>
  );
}
