"use client";

import type { ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listBlockedAddresses } from "@/lib/api/actions";
import { useListItem } from "@/lib/client/use-list-item";
import { blockStateLabels, type blockedAddressList } from "@/lib/model/actions/action-list";
import type { BlockedAddress } from "@/lib/model/actions/blocked-address";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import { MINUTE } from "@/lib/model/time/time";
import { ActionButton } from "./action-button";
import { draftAction } from "./action-draft";
import { WaitNotice } from "./approval-notice";
import { FollowedAction } from "./followed-action";
import { StatusCaption } from "./status-caption";
import { useActionOperations } from "./use-action-operations";

function BlockBadge({ state }: Pick<BlockedAddress, "state">): ReactNode {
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
          <p className="text-muted">
            <VendorText>It stays blocked until the vendor has performed the unblock.</VendorText>
          </p>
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

interface BlockedAddressViewProps {
  record: RecordKey;
  controls: ReactNode;
}

function BlockedAddressView({ record, controls }: BlockedAddressViewProps): ReactNode {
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

const blockedAddressGrid: GridDefinition<BlockedAddress, typeof blockedAddressList> = {
  title: "Blocked addresses",
  route: listBlockedAddresses,
  facets: ["state", "origin"],
  whenEmpty: {
    title: "No address has been blocked",
    text: "Block one from an incident, or with “New action…” above.",
  },
  oldAfter: 15 * MINUTE,
  columns: {
    address: {
      label: "Address",
      width: 150,
      grows: true,
      sort: "address",
      cell: ({ address }) => <CellText mono>{address}</CellText>,
    },
    state: {
      label: "State",
      width: 124,
      shownFrom: 500,
      cell: ({ state }) => <BlockBadge state={state} />,
    },
    blockedBy: {
      label: "Blocked by",
      width: 190,
      shownFrom: 700,
      cell: ({ blockedBy }) => <CellText quiet>{blockedBy}</CellText>,
    },
    account: accountColumn,
    age: { ...ageColumn("since"), label: "For" },
  },
};

export function BlockedAddressesScreen(): ReactNode {
  return (
    <ListScreen
      definition={blockedAddressGrid}
      panel={(record, controls) => <BlockedAddressView record={record} controls={controls} />}
    />
  );
}
