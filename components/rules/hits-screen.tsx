import { useMemo, type ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { Badge, type Tone } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { ListRoute } from "@/lib/api/list-route";
import { listRuleHits } from "@/lib/api/rules";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { incidentPath, operationPath } from "@/lib/model/record-paths";
import { hitOutcomeLabels, type Hit, type HitOutcome } from "@/lib/model/rules/hit";
import { hitList } from "@/lib/model/rules/rule-lists";

const outcomeTones: Record<HitOutcome, Tone> = {
  done: "accent",
  observed: "neutral",
  waiting: "caution",
  skipped: "neutral",
  failed: "danger",
};

const outcomeBadge = ({ outcome }: Hit): ReactNode => (
  <Badge tone={outcomeTones[outcome]}>{hitOutcomeLabels[outcome]}</Badge>
);

const severityBadge = ({ severity }: Hit): ReactNode => (
  <SeverityBadge incident={{ severity, threatScore: null }} />
);

const hitGrid: Omit<GridDefinition<Hit, typeof hitList>, "route"> = {
  title: "Hits",
  facets: ["outcome", "severity"],
  whenEmpty: {
    title: "No hits yet",
    text: "While the rule is on or observing, each new or changed incident that matches appears here.",
  },
  oldAfter: Infinity,
  columns: {
    outcome: { label: "Outcome", width: 92, cell: outcomeBadge },
    severity: { label: "Severity", width: 84, shownFrom: 560, cell: severityBadge },
    summary: {
      label: "Incident",
      width: 140,
      grows: true,
      cell: ({ summary }) => <CellText>{summary}</CellText>,
    },
    host: {
      label: "Device",
      width: 116,
      shownFrom: 460,
      cell: ({ host }) => <CellText>{host}</CellText>,
    },
    reason: {
      label: "What came of it",
      width: 240,
      shownFrom: 800,
      cell: ({ reason }) => <CellText quiet>{reason}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 1_000 },
    age: ageColumn("timestamp"),
  },
};

interface HitProps {
  route: ListRoute<Hit>;
  record: RecordKey;
  controls: ReactNode;
}

function HitView({ route, record, controls }: HitProps): ReactNode {
  return (
    <RecordFrame
      {...useListItem(route, record)}
      noun="hit"
      absence={{ title: "There is no such hit", reason: "The link may be incomplete, or too old." }}
      caption={outcomeBadge}
      controls={controls}
    >
      {(hit) => (
        <>
          <RecordHeading title={<Untrusted>{hit.summary}</Untrusted>}>
            <LongText>{hit.reason}</LongText>
            <p className="flex gap-3">
              <TextLink href={incidentPath(hit)}>Open the incident</TextLink>
              {hit.operation !== null && (
                <TextLink href={operationPath(hit.operation)}>Open the receipt</TextLink>
              )}
            </p>
          </RecordHeading>
          <Section title="Match">
            <Facts>
              <Fact label="Time">
                <Time value={hit.timestamp} as="exact" />
              </Fact>
              <Fact label="Severity">{severityBadge(hit)}</Fact>
              <TextFact label="Device">{hit.host}</TextFact>
              <AccountFact>
                <AccountName id={hit.account} />
              </AccountFact>
            </Facts>
          </Section>
        </>
      )}
    </RecordFrame>
  );
}

export function HitsScreen({ rule }: { rule: string }): ReactNode {
  const definition = useMemo((): GridDefinition<Hit, typeof hitList> => {
    // The grid reads a route that has no parameters, so this one's is filled in.
    const path = `/rules/${encodeURIComponent(rule)}/hits` as const;
    return { ...hitGrid, route: { ...listRuleHits, list: hitList, path } };
  }, [rule]);
  return (
    <ListScreen
      definition={definition}
      panel={(record, controls) => (
        <HitView route={definition.route} record={record} controls={controls} />
      )}
    />
  );
}
