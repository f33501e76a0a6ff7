import { useState, type ReactNode } from "react";
import { TextField } from "@/components/ui/labelled-field";
import { Notice } from "@/components/ui/notice";
import { RadioField } from "@/components/ui/radio-field";
import { SubmissionForm, SubmitButton } from "@/components/ui/submission-form";
import { TickField } from "@/components/ui/tick-field";
import { useSubmission } from "@/components/ui/use-submission";
import { startGrant } from "@/lib/api/grants";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import {
  grantWarning,
  identityCheck,
  identityCheckLabels,
  needsAdmin,
  USUAL_HOURS,
  type GrantWarning,
  type IdentityCheck,
} from "@/lib/model/mfa-grant";
import { isProblem, parseInput, problem } from "@/lib/model/problem";
import { WarningList } from "./grant-facts";
import { useHelpdeskUrl } from "./helpdesk-url";
import type { FoundUser } from "./look-up";

const onlyAnAdmin = "With an open high or critical incident, only an admin can grant this access.";

function warningsIn(error: unknown): GrantWarning[] | undefined {
  return isProblem(error) ? grantWarning.array().safeParse(error.body.warnings).data : undefined;
}

interface Props {
  user: FoundUser;
  warnings: GrantWarning[];
  isCallerVerified: boolean;
  /** The server found others than those that were shown. */
  onWarnings: (warnings: GrantWarning[]) => void;
}

export function GrantForm({ user, warnings, isCallerVerified, onWarnings }: Props): ReactNode {
  const [, setUrl] = useHelpdeskUrl();
  const [hours, setHours] = useState(String(USUAL_HOURS));
  const [reason, setReason] = useState("");
  const [check, setCheck] = useState<IdentityCheck | undefined>(
    isCallerVerified ? "callerCheck" : undefined,
  );
  const [isAcknowledged, setAcknowledged] = useState(false);
  const isBarred = !useCan("mfa:override") && needsAdmin(warnings);
  const submission = useSubmission({
    hours: "The hours",
    reason: "The reason",
    identityCheck: "The identity check",
  });

  async function begin(): Promise<void> {
    const acknowledge = warnings.map(({ kind }) => kind);
    const input = {
      login: user.who.login,
      hours: Number(hours),
      reason,
      identityCheck: check,
      acknowledge,
    };
    const body = parseInput(startGrant.body, input, "grant");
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
    <SubmissionForm label="Grant" submission={submission} onSubmit={begin}>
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
          value={hours}
          fault={submission.faults.hours}
          onChange={setHours}
        />
        <TextField
          label="Reason or ticket"
          value={reason}
          fault={submission.faults.reason}
          onChange={setReason}
        />
      </div>
      <RadioField
        label="How was their identity checked?"
        choices={checks.map((value) => ({ value, label: identityCheckLabels[value] }))}
        value={check}
        fault={submission.faults.identityCheck}
        onChange={setCheck}
      />
      {warnings.length > 0 && !isBarred && (
        <TickField checked={isAcknowledged} onChange={setAcknowledged}>
          I have read the warnings, and want to go on. This is recorded.
        </TickField>
      )}
      <SubmitButton
        of={submission}
        unavailable={isBarred ? onlyAnAdmin : isUnread && "Acknowledge the warnings first."}
      >
        Make activation code
      </SubmitButton>
    </SubmissionForm>
  );
}
