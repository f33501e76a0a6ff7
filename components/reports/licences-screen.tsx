"use client";

import type { ReactNode } from "react";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Expiry } from "@/components/ui/expiry";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Figure } from "@/components/ui/figure";
import { Notice } from "@/components/ui/notice";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { listAllLicences } from "@/lib/api/reports/licences";
import { useListItem } from "@/lib/client/use-list-item";
import { licenceTypeLabels } from "@/lib/model/devices/deployment";
import type { RecordKey, SortOf } from "@/lib/model/lists/list";
import { searchPath } from "@/lib/model/record-paths";
import {
  licenceStateLabels,
  type licenceList,
  type ListedLicence,
} from "@/lib/model/reports/licence-list";
import { formatCount, labelOf } from "@/lib/model/text/words";
import { HOUR } from "@/lib/model/time/time";

interface Props {
  licence: ListedLicence;
}

function reasonOf({ state }: ListedLicence): string {
  return state === "licensed" ? "The vendor did not give this figure" : licenceStateLabels[state];
}

function State({ licence: { state } }: Props): ReactNode {
  const tone = state === "noService" ? "neutral" : "warning";
  return <Badge tone={tone}>{licenceStateLabels[state]}</Badge>;
}

/** "248 of 250" */
function Use({ licence }: Props): ReactNode {
  return (
    <span>
      <Figure value={licence.assigned} reason={reasonOf(licence)} />
      {licence.total !== null && (
        <span className="text-muted"> of {formatCount(licence.total)}</span>
      )}
    </span>
  );
}

function Without({ licence }: Props): ReactNode {
  return (
    <span>
      <Figure value={licence.devicesWithout} reason={reasonOf(licence)} />{" "}
      {licence.overused && <Badge tone="danger">Overused</Badge>}
    </span>
  );
}

function End({ licence, at }: Props & { at: string | null }): ReactNode {
  return (
    <span>
      {at === null ? <Figure value={null} reason={reasonOf(licence)} /> : <Expiry expires={at} />}
    </span>
  );
}

function Details({ licence }: Props): ReactNode {
  const { account, type, unassigned, devicesWithout, contracts, expires } = licence;
  const reason = reasonOf(licence);
  return (
    <Section title="Licences">
      <Facts>
        {type !== null && (
          <Fact label="Type">
            <Untrusted>{labelOf(licenceTypeLabels, type)}</Untrusted>
          </Fact>
        )}
        <Fact label="In use">
          <Use licence={licence} />
        </Fact>
        <Fact label="Free">
          <Figure value={unassigned} reason={reason} />
        </Fact>
        <Fact label="Devices without">
          <span>
            <Without licence={licence} />{" "}
            {Boolean(devicesWithout) && (
              <TextLink href={searchPath("/devices", "-licence:assigned", account)}>
                Show them
              </TextLink>
            )}
          </span>
        </Fact>
        <Fact label="Ends">
          {contracts.length > 1 ? (
            <ul className="space-y-1">
              {contracts.map((contract, index) => (
                <li key={index}>
                  <Figure value={contract.amount} reason={reason} /> on{" "}
                  <End licence={licence} at={contract.expires} />
                </li>
              ))}
            </ul>
          ) : (
            <End licence={licence} at={expires} />
          )}
        </Fact>
      </Facts>
    </Section>
  );
}

const absence = {
  title: "This licence is no longer listed",
  reason: "It may have been removed, or its account switched off.",
};

function LicenceView({ record, controls }: { record: RecordKey; controls: ReactNode }): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listAllLicences, record)}
      noun="licence"
      absence={absence}
      caption={({ account }) => (
        <span className="truncate">
          <AccountName id={account} />
        </span>
      )}
      controls={controls}
    >
      {(licence) => (
        <>
          <RecordHeading
            title={<Untrusted>{licence.product ?? licenceStateLabels[licence.state]}</Untrusted>}
          >
            {licence.note && (
              <Notice tone="warning">
                <Untrusted>{licence.note}</Untrusted>
              </Notice>
            )}
          </RecordHeading>
          {licence.state === "licensed" && <Details licence={licence} />}
        </>
      )}
    </RecordFrame>
  );
}

const columns: Record<string, GridColumn<ListedLicence, SortOf<typeof licenceList>>> = {
  account: {
    label: "Account",
    width: 130,
    grows: true,
    sort: "account",
    cell: ({ account }) => (
      <span className="font-medium">
        <AccountName id={account} />
      </span>
    ),
  },
  product: {
    label: "Product",
    width: 310,
    sort: "product",
    shownFrom: 920,
    cell: ({ product }) => <CellText>{product}</CellText>,
  },
  assigned: {
    label: "In use",
    width: 120,
    sort: "-assigned",
    shownFrom: 480,
    cell: (licence) => <Use licence={licence} />,
  },
  unassigned: {
    label: "Free",
    width: 72,
    sort: "-unassigned",
    shownFrom: 1_020,
    cell: (licence) => <Figure value={licence.unassigned} reason={reasonOf(licence)} />,
  },
  devicesWithout: {
    label: "Devices without",
    width: 140,
    sort: "-devicesWithout",
    shownFrom: 620,
    cell: (licence) => <Without licence={licence} />,
  },
  nextEnd: {
    label: "Next end",
    width: 200,
    sort: "nextEnd",
    // The state goes here because this column is shown at any width.
    cell: (licence) =>
      licence.state === "licensed" ? (
        <End licence={licence} at={licence.nextEnd} />
      ) : (
        <State licence={licence} />
      ),
  },
  expires: {
    label: "Last end",
    width: 200,
    shownFrom: 1_300,
    cell: (licence) => <End licence={licence} at={licence.expires} />,
  },
};

const licenceGrid: GridDefinition<ListedLicence, typeof licenceList> = {
  title: "Licences",
  route: listAllLicences,
  facets: ["product", "state"],
  quickFilters: [
    { label: "Ends soon", field: "ending", value: "true" },
    { label: "Overused", field: "overused", value: "true" },
  ],
  oldAfter: HOUR,
  columns,
};

export function LicencesScreen(): ReactNode {
  return (
    <ListScreen
      definition={licenceGrid}
      panel={(record, controls) => <LicenceView record={record} controls={controls} />}
    />
  );
}
