import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Fact, Facts } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useCan } from "@/lib/client/me";
import { useClock } from "@/lib/client/use-clock";
import {
  grantStateLabels,
  identityCheckLabels,
  type Grant,
  type GrantState,
  type GrantWarning,
} from "@/lib/model/mfa/grant";
import { casePath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";

export const endedOnlyThere = "A grant can be ended early only in the vendor’s console.";

export const grantSteps = {
  request: "Why, and for how long",
  code: "Get the verification code",
  password: "The user gives their password",
};

const stateTones: Record<GrantState, Tone> = {
  awaitingCode: "accent",
  waiting: "accent",
  opened: "accent",
  sending: "accent",
  granted: "caution",
  unknown: "warning",
  failed: "danger",
  expired: "neutral",
  cancelled: "neutral",
};

export function useHasRunOut({ until }: Grant): boolean {
  return useClock((now) => until !== null && Date.parse(until) <= now);
}

export function GrantBadge({ grant }: { grant: Grant }): ReactNode {
  const label = grantStateLabels[grant.state];
  if (useHasRunOut(grant)) return <Badge tone="neutral">{label}, now over</Badge>;
  return <Badge tone={stateTones[grant.state]}>{label}</Badge>;
}

export function WarningList({ warnings }: { warnings: GrantWarning[] }): ReactNode {
  const canRead = useCan("incidents:read");
  return (
    <ul aria-label="Warnings" className="space-y-0.5">
      {warnings.map(({ kind, text, cases }) => (
        <li key={kind}>
          <Untrusted>{text}</Untrusted>
          {cases?.map((one) => (
            <span key={one.id}>
              {" "}
              {canRead ? (
                <TextLink href={casePath(one)}>See case {one.id}</TextLink>
              ) : (
                `Tell an analyst, who has it as case ${one.id}`
              )}
              .
            </span>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** What was asked for, and by whom. */
export function GrantFacts({ grant }: { grant: Grant }): ReactNode {
  return (
    <Facts>
      <Fact label="Access">
        <Untrusted>{`${counted(grant.hours, "hour")} for ${grant.username}`}</Untrusted>
      </Fact>
      <Fact label="Reason">
        <LongText>{grant.reason}</LongText>
      </Fact>
      <Fact label="Identity check">{identityCheckLabels[grant.identityCheck]}</Fact>
      <Fact label="Begun by">
        <span>
          <Untrusted>{grant.by}</Untrusted>, <Time value={grant.timestamp} as="exact" />
        </span>
      </Fact>
      {grant.warnings.length > 0 && (
        <Fact label="Acknowledged">
          <WarningList warnings={grant.warnings} />
        </Fact>
      )}
    </Facts>
  );
}
