import { useMemo, type ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { ListRoute } from "@/lib/api/list-route";
import { listWatchlistHits } from "@/lib/api/watchlists/watchlists";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { indicatorLabels } from "@/lib/model/watchlists/indicator";
import {
  indicatorHitList,
  sourceLabels,
  type IndicatorHit,
} from "@/lib/model/watchlists/watchlist";
import { hitPath } from "./hit-path";

type HitGrid = GridDefinition<IndicatorHit, typeof indicatorHitList>;

const hitGrid: Omit<HitGrid, "route"> = {
  title: "Records",
  facets: ["source", "type", "indicator", "host"],
  whenEmpty: {
    title: "Not in detections so far",
    text: "The summary says how far back each source reaches.",
  },
  oldAfter: Infinity,
  pathOf: (_key, hit) => hit && hitPath(hit),
  columns: {
    source: { label: "Found in", width: 104, cell: ({ subject }) => sourceLabels[subject.type] },
    severity: {
      label: "Severity",
      width: 84,
      shownFrom: 840,
      cell: ({ severity }) =>
        severity && <SeverityBadge incident={{ severity, threatScore: null }} />,
    },
    title: {
      label: "Record",
      width: 140,
      grows: true,
      cell: ({ title }) => <CellText>{title}</CellText>,
    },
    indicator: {
      label: "Indicator",
      width: 200,
      sort: "indicator",
      shownFrom: 700,
      cell: ({ indicator }) => <CellText mono>{indicator}</CellText>,
    },
    host: {
      label: "Device",
      width: 116,
      sort: "host",
      shownFrom: 460,
      cell: ({ host }) => <CellText>{host}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 1_000 },
    age: ageColumn("timestamp"),
  },
};

interface HitProps {
  route: ListRoute<IndicatorHit>;
  record: RecordKey;
  controls: ReactNode;
}

function HitView({ route, record, controls }: HitProps): ReactNode {
  return (
    <RecordFrame
      {...useListItem(route, record)}
      noun="hit"
      absence={{ title: "There is no such hit", reason: "The link may be incomplete, or too old." }}
      caption={({ subject }) => sourceLabels[subject.type]}
      controls={controls}
    >
      {(hit) => (
        <>
          <RecordHeading title={<Untrusted>{hit.title}</Untrusted>}>
            <TextLink href={hitPath(hit)}>Open the {hit.subject.type}</TextLink>
          </RecordHeading>
          <Section title="Match">
            <Facts>
              <TextFact label={indicatorLabels[hit.indicatorType]}>{hit.indicator}</TextFact>
              <Fact label={hit.subject.type === "device" ? "Released" : "Detected"}>
                <Time value={hit.timestamp} as="exact" />
              </Fact>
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

export function HitsScreen({ watchlist }: { watchlist: string }): ReactNode {
  const definition = useMemo((): HitGrid => {
    // The grid reads a route that has no parameters, so this one's is filled in.
    const path = `/watchlists/${encodeURIComponent(watchlist)}/hits` as const;
    return { ...hitGrid, route: { ...listWatchlistHits, list: indicatorHitList, path } };
  }, [watchlist]);
  return (
    <ListScreen
      definition={definition}
      panel={(record, controls) => (
        <HitView route={definition.route} record={record} controls={controls} />
      )}
    />
  );
}
