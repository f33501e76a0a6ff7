"use client";

import type { ReactNode } from "react";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { authorLabel } from "@/components/ui/author";
import { CardTable, type CardColumn } from "@/components/ui/card-table";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { LongText } from "@/components/ui/long-text";
import { RawRecord } from "@/components/ui/raw-record";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { CodeFact, GivenFact, NameFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Missing, Untrusted } from "@/components/ui/untrusted";
import { auditHistogram, listAudit } from "@/lib/api/audit";
import { useListItem } from "@/lib/client/use-list-item";
import type { AuditRecord } from "@/lib/model/audit/audit";
import { eventLabel, firstText, viaLabels } from "@/lib/model/audit/audit-labels";
import type { auditList } from "@/lib/model/audit/audit-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { recognise } from "@/lib/model/search/recognise";
import { labelOf } from "@/lib/model/text/words";
import { changesIn, linksOf, otherDetails, targetLabel, type Change } from "./audit-details";
import { OutcomeBadge, outcomeTones } from "./outcome-badge";

function quiet(text: (record: AuditRecord) => string | null): GridColumn<AuditRecord>["cell"] {
  return (record) => <CellText quiet>{text(record)}</CellText>;
}

const auditGrid: GridDefinition<AuditRecord, typeof auditList> = {
  title: "Audit",
  route: listAudit,
  facets: ["actor", "event", "outcome", "via", "address"],
  quickFilters: [{ label: "24 h", field: "after", value: "24h" }],
  views: [
    { name: "All", q: "" },
    { name: "Refused or failed", q: "outcome:refused,failed" },
    { name: "Sign-ins", q: "event:person.signedIn" },
    { name: "Operations", q: "event:operation.*" },
  ],
  histogram: auditHistogram,
  tones: outcomeTones,
  oldAfter: Infinity,
  whenEmpty: {
    title: "Nothing has been recorded yet",
    text: "Every change, refusal and sign-in will be listed here.",
  },
  columns: {
    time: {
      label: "Time",
      width: 136,
      sort: "-timestamp",
      shownFrom: 520,
      cell: ({ timestamp }) => <Time quiet value={timestamp} as="brief" />,
    },
    actor: {
      label: "Who",
      width: 170,
      shownFrom: 640,
      cell: ({ actor }) => <CellText>{authorLabel(actor)}</CellText>,
    },
    event: {
      label: "Event",
      width: 160,
      grows: true,
      cell: (record) => (
        <span>
          <span className="mr-2 font-medium">{eventLabel(record.event)}</span>{" "}
          {/* A phone has no room for the actor's column. */}
          <span className="sm:hidden">
            <CellText quiet>{authorLabel(record.actor)}</CellText>
          </span>
          <span className="max-sm:hidden">
            {targetLabel(record) !== null && <CellText quiet>{targetLabel(record)}</CellText>}
          </span>
        </span>
      ),
    },
    reason: { label: "Reason", width: 190, shownFrom: 960, cell: quiet(({ reason }) => reason) },
    account: {
      label: "Account",
      width: 120,
      shownFrom: 1_200,
      cell: ({ account }) => (
        <span className="text-muted">
          {account === null ? <Missing /> : <AccountName id={account} />}
        </span>
      ),
    },
    via: {
      label: "Via",
      width: 110,
      shownFrom: 1_400,
      cell: quiet(({ via }) => labelOf(viaLabels, via)),
    },
    address: {
      label: "Address",
      width: 120,
      shownFrom: 1_080,
      cell: ({ address }) => (
        <CellText quiet mono>
          {address}
        </CellText>
      ),
    },
    outcome: {
      label: "Outcome",
      width: 104,
      cell: ({ outcome, timestamp }) => (
        <span className="flex flex-col items-start">
          <OutcomeBadge outcome={outcome} />
          {/* A phone has no room for the time's column. */}
          <span className="text-small/3.5 sm:hidden">
            <Time quiet value={timestamp} as="ago" />
          </span>
        </span>
      ),
    },
  },
};

const changeColumns = (["label", "before", "after"] as const).map(
  (fieldName): CardColumn<Change> => ({
    label: { label: "What", before: "Before", after: "After" }[fieldName],
    className: "wrap-anywhere",
    cell: (change) => <Untrusted>{change[fieldName]}</Untrusted>,
  }),
);

function Sections({ record }: { record: AuditRecord }): ReactNode {
  const { outcome, reason, account } = record;
  const [changes, details, links] = [changesIn(record), otherDetails(record), linksOf(record)];
  const error = firstText(record.details, "error");
  return (
    <>
      <RecordHeading title={eventLabel(record.event)}>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <OutcomeBadge outcome={outcome} />
          {links.map(({ label, path }) => (
            <TextLink key={path} href={path}>
              {label}
            </TextLink>
          ))}
        </div>
        {error !== null && (
          <p>
            <LongText>{error}</LongText>
          </p>
        )}
        {outcome === "unknown" && <p className="text-muted">It may or may not have been done.</p>}
      </RecordHeading>
      {reason !== null && (
        <Section title="Reason">
          <p className="border-l-2 border-accent pl-3 text-lead">
            <LongText>{reason}</LongText>
          </p>
        </Section>
      )}
      <Section title="Who and where">
        <Facts>
          {record.actor === BY_RULE ? (
            <Fact label="Who">{authorLabel(record.actor)}</Fact>
          ) : (
            <NameFact label="Who">{record.actor}</NameFact>
          )}
          <GivenFact label="Record">{targetLabel(record)}</GivenFact>
          {account !== null && (
            <AccountFact>
              <AccountName id={account} />
            </AccountFact>
          )}
          <Fact label="Time">
            <Time value={record.timestamp} as="exact" />
          </Fact>
          <Fact label="Via">{labelOf(viaLabels, record.via)}</Fact>
          {record.token && <CodeFact label="Token">{record.token.name}</CodeFact>}
          {record.address !== null && <CodeFact label="Address">{record.address}</CodeFact>}
        </Facts>
      </Section>
      {changes.length > 0 && (
        <Section title="Changes">
          <CardTable
            label="Changes"
            columns={changeColumns}
            rows={changes}
            keyOf={({ label }) => label}
          />
        </Section>
      )}
      {details.length > 0 && (
        <Section title="Details">
          <Facts>
            {details.map(({ label, text }, index) => (
              <Fact key={index} label={<Untrusted>{label}</Untrusted>}>
                {recognise(text).kind === "text" ? (
                  <LongText>{text}</LongText>
                ) : (
                  <Findable label={label} value={text} />
                )}
              </Fact>
            ))}
          </Facts>
        </Section>
      )}
      <RawRecord noun="audit record" id={record.id} raw={record} />
    </>
  );
}

const absence = {
  title: "There is no such audit record",
  reason: "It may belong to an account that you cannot see.",
};

function AuditView({ record, controls }: { record: RecordKey; controls: ReactNode }): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listAudit, record)}
      noun="audit record"
      absence={absence}
      caption={({ timestamp }) => <Time value={timestamp} as="ago" />}
      controls={controls}
    >
      {(item) => <Sections key={item.id} record={item} />}
    </RecordFrame>
  );
}

export function AuditScreen(): ReactNode {
  return (
    <ListScreen
      definition={auditGrid}
      panel={(record, controls) => <AuditView record={record} controls={controls} />}
    />
  );
}
