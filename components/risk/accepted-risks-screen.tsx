"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { devicesLackingPatch, devicesOpenToCve } from "@/components/patches/patch-searches";
import type { GridDefinition } from "@/components/table/grid-definition";
import { accountColumn } from "@/components/table/columns";
import { ListScreen } from "@/components/table/list-screen";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { offerUndo } from "@/components/ui/undo";
import { Untrusted } from "@/components/ui/untrusted";
import { addAcceptedRisk, deleteAcceptedRisk, listAcceptedRisks } from "@/lib/api/risk/fixes";
import { useCan } from "@/lib/client/me";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import {
  acceptedKindLabels,
  type AcceptedRisk,
  type acceptedRiskList,
} from "@/lib/model/patches/accepted-risk";
import { messageOf } from "@/lib/model/problem";
import { reveal } from "@/lib/model/text/hidden-characters";

const acceptedRiskGrid: GridDefinition<AcceptedRisk, typeof acceptedRiskList> = {
  title: "Accepted risks",
  route: listAcceptedRisks,
  facets: ["kind", "by"],
  oldAfter: Infinity,
  whenEmpty: {
    title: "No risk is accepted",
    text: "To accept a patch or a CVE for a time, open it in Fix first or in Patches.",
  },
  columns: {
    kind: {
      label: "Kind",
      width: 64,
      shownFrom: 480,
      cell: ({ kind }) => <CellText quiet>{acceptedKindLabels[kind]}</CellText>,
    },
    name: {
      label: "Risk",
      width: 130,
      grows: true,
      cell: ({ name }) => <CellText strong>{name}</CellText>,
    },
    reason: {
      label: "Reason",
      width: 340,
      shownFrom: 1_000,
      cell: ({ reason }) => <CellText>{reason}</CellText>,
    },
    account: { ...accountColumn, sort: "account", shownFrom: 520 },
    by: {
      label: "Accepted by",
      width: 180,
      shownFrom: 700,
      cell: ({ acceptedBy }) => <CellText quiet>{acceptedBy}</CellText>,
    },
    until: {
      label: "Until",
      width: 108,
      sort: "until",
      cell: ({ until }) => <Time value={until} as="date" />,
    },
  },
};

function EndButton({ risk }: { risk: AcceptedRisk }): ReactNode {
  const { account, id, kind, value, reason, until } = risk;
  const subject = `accepted risk ${id}`;
  const ending = useApiMutation(deleteAcceptedRisk, { subject, purpose: "end" });
  const accepting = useApiMutation(addAcceptedRisk, { subject, purpose: "accept" });
  const mayEnd = useCan("risk:manage");
  const failure = (title: string) => (error: unknown) =>
    toast.error(title, { description: messageOf(error) });

  async function end(): Promise<void> {
    if (!(await ending.send({ params: { account, id } }))) return;
    offerUndo(`${reveal(risk.name)} is no longer accepted`, "It counts in Fix first again.", () => {
      accepting
        .send({ params: { account }, body: { kind, value, reason, until } })
        .catch(failure("It was not accepted again"));
    });
  }

  return (
    <Button
      unavailable={!mayEnd && "Only an admin can end an acceptance."}
      onClick={() => void end().catch(failure("The acceptance was not ended"))}
    >
      End now
    </Button>
  );
}

const absence = {
  title: "This risk is no longer accepted",
  reason: "Its acceptance has ended. The audit log keeps who accepted it, and why.",
};

function AcceptedRiskView({
  record,
  controls,
}: {
  record: RecordKey;
  controls: ReactNode;
}): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listAcceptedRisks, record)}
      noun="accepted risk"
      absence={absence}
      caption={({ kind, account }) => (
        <>
          <Badge tone="neutral">{acceptedKindLabels[kind]}</Badge>
          <span className="truncate">
            <AccountMention id={account} />
          </span>
        </>
      )}
      controls={controls}
    >
      {(risk) => (
        <>
          <RecordHeading title={<Untrusted>{risk.name}</Untrusted>}>
            <p className="-mt-1.5 text-muted">
              Accepted, and not fixed.{" "}
              <TextLink
                href={(risk.kind === "cve" ? devicesOpenToCve : devicesLackingPatch)({
                  account: risk.account,
                  id: risk.value,
                })}
              >
                See its devices
              </TextLink>
            </p>
            <EndButton risk={risk} />
          </RecordHeading>
          <Section title="The acceptance">
            <Facts>
              <TextFact label="Reason">{risk.reason}</TextFact>
              <TextFact label="Accepted by">{risk.acceptedBy}</TextFact>
              <Fact label="Since">
                <Time value={risk.acceptedAt} as="exact" />
              </Fact>
              <Fact label="Until">
                <Time value={risk.until} as="exact" />
              </Fact>
            </Facts>
          </Section>
        </>
      )}
    </RecordFrame>
  );
}

export function AcceptedRisksScreen(): ReactNode {
  return (
    <ListScreen
      definition={acceptedRiskGrid}
      panel={(record, controls) => <AcceptedRiskView record={record} controls={controls} />}
    />
  );
}
