import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listBlockedAddresses } from "@/lib/api/actions";
import { keyOf } from "@/lib/client/stable-list";
import { useListItem } from "@/lib/client/use-list-item";
import { blockStateLabels } from "@/lib/model/actions/action-list";
import type { BlockedAddress } from "@/lib/model/actions/blocked-address";
import type { RecordKey } from "@/lib/model/lists/list";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import { ActionButton } from "./action-button";
import { draftAction } from "./action-draft";
import { WaitNotice } from "./approval-notice";
import { FollowedAction } from "./followed-action";
import { StatusCaption } from "./status-caption";
import { useActionOperations } from "./use-action-operations";

export function BlockBadge({ state }: Pick<BlockedAddress, "state">): ReactNode {
  return <Badge tone={state === "blocked" ? "neutral" : "accent"}>{blockStateLabels[state]}</Badge>;
}

function Sections({ block }: { block: BlockedAddress }): ReactNode {
  const { account, address, state, incidentId, actionId, blockedBy } = block;
  const waiting = useActionOperations(account, null).operations.find(
    (one) =>
      one.state === "awaitingApproval" &&
      one.kind === "action" &&
      one.options.command === "unblockAddress" &&
      one.options.parameters.address === address,
  );
  return (
    <>
      <RecordHeading title={<Untrusted>{address}</Untrusted>}>
        {waiting && (
          <WaitNotice>
            A <TextLink href={operationPath(waiting.id)}>request to unblock it</TextLink> is waiting
            for an admin.
          </WaitNotice>
        )}
        <ActionButton
          label="Unblock"
          account={account}
          draft={draftAction({ command: "unblockAddress", parameters: { address } })}
        />
        {state === "unblocking" && (
          <p className="text-muted">It stays blocked until the vendor has performed the unblock.</p>
        )}
      </RecordHeading>
      <Section title="Block">
        <Facts>
          <CodeFact label="Address">{address}</CodeFact>
          <Fact label="Since">
            <Time value={block.since} as="exact" />
          </Fact>
          <Fact label="Blocked by">
            <Untrusted>{blockedBy}</Untrusted>
            {block.atSource && " at the source"}
          </Fact>
          {incidentId !== null && (
            <Fact label="Incident">
              <TextLink href={incidentPath({ account, id: incidentId })}>
                Open the incident
              </TextLink>
            </Fact>
          )}
        </Facts>
      </Section>
      <FollowedAction account={account} id={actionId} />
    </>
  );
}

const absence = {
  title: "This address is not listed as blocked",
  reason: "It has been unblocked, or the vendor no longer lists the action that blocked it.",
};

interface Props {
  record: RecordKey;
  controls: ReactNode;
}

export function BlockedAddressView({ record, controls }: Props): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listBlockedAddresses, record)}
      noun="address"
      absence={absence}
      caption={({ state, account }) => (
        <StatusCaption account={account}>
          <BlockBadge state={state} />
        </StatusCaption>
      )}
      controls={controls}
    >
      {(block) => <Sections key={keyOf(block)} block={block} />}
    </RecordFrame>
  );
}
