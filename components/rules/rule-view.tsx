import Link from "next/link";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { WaitNotice } from "@/components/operations/approval-notice";
import { ConfirmDialog } from "@/components/operations/confirm-dialog";
import { useRequestDisabledReason } from "@/components/operations/use-request-action";
import { Button, buttonStyle } from "@/components/ui/button";
import { Fact, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { deleteRule } from "@/lib/api/rules";
import { useCan } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useClock } from "@/lib/client/use-clock";
import { rulePath } from "@/lib/model/record-paths";
import { actionLabels, modeLabels, type Rule } from "@/lib/model/rules/rule";
import { DAY, toIso } from "@/lib/model/time/time";
import { DailyChart } from "./daily-chart";
import { ModeSwitch } from "./mode-switch";
import { RuleFacts } from "./rule-facts";
import { RuleStateBadge } from "./state-badge";
import { TakeBack } from "./take-back";
import { useChangeDisabledReason, useRule } from "./use-rule";

function RuleWarnings({ rule }: { rule: Rule }): ReactNode {
  const { ended, expiresAt, stopped, lastError, lastErrorAt, pendingChange } = rule;
  const decides = useCan("people:manage");
  return (
    <>
      {ended && (
        <Notice tone="warning">
          It ended <Time value={expiresAt} as="ago" />. To run it again, give it a later end.
        </Notice>
      )}
      {lastError !== null && (
        <Notice tone="warning">
          <p className="font-medium">
            {stopped ? (
              "It is stopped. Whoever saves it in the editor becomes its owner."
            ) : (
              <>
                It last failed <Time value={lastErrorAt} as="ago" />.
              </>
            )}
          </p>
          <LongText>{lastError}</LongText>
        </Notice>
      )}
      {pendingChange && (
        <WaitNotice>
          A change by <Untrusted>{pendingChange.requestedBy}</Untrusted> waits for a second admin,
          under {decides ? <TextLink href="/settings/people">People</TextLink> : "People"}.
        </WaitNotice>
      )}
    </>
  );
}

interface RuleProps {
  rule: Rule;
  onDeleted: () => void;
}

function DeleteDialog({
  rule,
  onDeleted,
  onClose,
}: RuleProps & { onClose: () => void }): ReactNode {
  const { id, name } = rule;
  const { send } = useApiMutation(deleteRule, { subject: `rule ${id}`, purpose: "delete" });
  async function confirm(): Promise<boolean> {
    if (!(await send({ params: { id } }))) return false;
    toast("The rule is deleted");
    onDeleted();
    return true;
  }
  return (
    <ConfirmDialog
      title={`Delete “${name}”?`}
      submitLabel="Delete the rule"
      isDangerous
      onConfirm={confirm}
      onClose={onClose}
    >
      <p>
        What it did stays done, and its receipts stay. You can no longer list its hits, or take its
        work back in one operation. To keep those, switch it off instead.
      </p>
    </ConfirmDialog>
  );
}

function Actions({ rule, onDeleted }: RuleProps): ReactNode {
  const [open, setOpen] = useState<"takeBack" | "delete">();
  const close = (): void => setOpen(undefined);
  const cannotChange = useChangeDisabledReason(rule.action);
  const cannotRequest = useRequestDisabledReason();
  const editor = withAccount(`${rulePath(rule.id)}/edit`, useAccount());
  return (
    <div className="flex flex-wrap gap-2">
      {cannotChange ? (
        <Button unavailable={cannotChange}>Edit</Button>
      ) : (
        <Link href={editor} prefetch={false} className={buttonStyle()}>
          Edit
        </Link>
      )}
      <Button unavailable={cannotRequest} onClick={() => setOpen("takeBack")}>
        Take back…
      </Button>
      <Button unavailable={cannotChange} onClick={() => setOpen("delete")}>
        Delete…
      </Button>
      {open === "takeBack" && <TakeBack rule={rule} onClose={close} />}
      {open === "delete" && <DeleteDialog rule={rule} onDeleted={onDeleted} onClose={close} />}
    </div>
  );
}

function HitsChart({ hitsByDay }: Pick<Rule, "hitsByDay">): ReactNode {
  const today = useClock((now) => now - (now % DAY));
  if (hitsByDay.every((count) => count === 0))
    return <p className="text-muted">None in the last {hitsByDay.length} days.</p>;
  const first = today - (hitsByDay.length - 1) * DAY;
  const days = hitsByDay.map((count, index) => ({
    day: toIso(first + index * DAY).slice(0, 10),
    count,
  }));
  return <DailyChart label="Hits" days={days} />;
}

const absence = {
  title: "There is no such rule",
  reason: "It may have been deleted, or it may cover an account that you cannot see.",
};

interface Props extends Pick<RuleProps, "onDeleted"> {
  id: string;
  controls: ReactNode;
  /** Its hits are not listed beside it. */
  linksToHits?: boolean;
}

/** A rule, in the side panel or on its own page. */
export function RuleView({ id, controls, linksToHits, onDeleted }: Props): ReactNode {
  const { data, error, refetch } = useRule(id);
  const page = withAccount(rulePath(id), useAccount());
  return (
    <RecordFrame
      noun="rule"
      item={statusOf(error) === 404 ? null : data}
      error={error}
      onRetry={refetch}
      absence={absence}
      caption={(rule) => (
        <>
          <RuleStateBadge rule={rule} /> {actionLabels[rule.action.kind]}
        </>
      )}
      controls={controls}
    >
      {(rule) => (
        <div key={rule.id}>
          <RecordHeading title={<Untrusted>{rule.name}</Untrusted>}>
            <RuleWarnings rule={rule} />
            <ModeSwitch rule={rule} />
            <Actions rule={rule} onDeleted={onDeleted} />
          </RecordHeading>
          <Section title="Settings">
            <RuleFacts rule={rule}>
              <Fact label="Owner">
                <Untrusted>{rule.owner}</Untrusted>
              </Fact>
              <Fact label="Changed">
                <Time value={rule.changedAt} as="exact" />
              </Fact>
            </RuleFacts>
          </Section>
          {rule.pendingChange && (
            <Section title="Once a second admin approves">
              <RuleFacts rule={rule.pendingChange.to}>
                <Fact label="Mode">{modeLabels[rule.pendingChange.to.mode]}</Fact>
              </RuleFacts>
            </Section>
          )}
          <Section title="Hits per day">
            <HitsChart hitsByDay={rule.hitsByDay} />
            {linksToHits && rule.lastHitAt !== null && (
              <p>
                The last was <Time value={rule.lastHitAt} as="ago" />.{" "}
                <TextLink href={page}>See all hits</TextLink>
              </p>
            )}
          </Section>
        </div>
      )}
    </RecordFrame>
  );
}
