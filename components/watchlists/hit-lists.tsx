import type { ReactNode } from "react";
import { AccountMention, AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Checkbox } from "@/components/ui/checkbox";
import { CardNote, DashboardCard } from "@/components/ui/dashboard-card";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { ServerMessage } from "@/components/ui/vendor-text";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { devicePath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";
import { indicatorLabels } from "@/lib/model/watchlists/indicator";
import type { HitSummary, SubjectType } from "@/lib/model/watchlists/watchlist";
import { LongList } from "./long-list";
import { tallyInWords } from "./verdict";

interface Props {
  summary: HitSummary;
  /** Lists the records that match this search. */
  onShow: (q: string) => void;
}

interface TallyProps {
  of: Parameters<typeof tallyInWords>[0];
  tabIndex?: number;
  onClick: () => void;
}

function TallyButton({ of, ...props }: TallyProps): ReactNode {
  return (
    <button
      type="button"
      title="List these records"
      className="min-h-6 text-left text-accent hover:underline"
      {...props}
    >
      {tallyInWords(of)}
    </button>
  );
}

const tallyCell = "pr-2 @max-md:w-full";

function Cut({ shown, total }: { shown: number; total: number }): ReactNode {
  if (shown >= total) return null;
  return (
    <CardNote>
      These are the first {formatCount(shown)} of {formatCount(total)}. The records hold them all.
    </CardNote>
  );
}

/** Those that the inventory holds, and so can be acted on. */
export function knownDevices({ devices }: HitSummary): RecordKey[] {
  return devices.flatMap(({ account, id }) => (id === null ? [] : { account, id }));
}

interface DevicesProps extends Props {
  ticked: ReadonlySet<string>;
  onTick: (keys: ReadonlySet<string>) => void;
}

export function DeviceHits({ summary, ticked, onTick, onShow }: DevicesProps): ReactNode {
  const all = knownDevices(summary).map(keyOf);
  const count = all.filter((key) => ticked.has(key)).length;
  function toggle(key: string): void {
    const next = new Set(ticked);
    if (!next.delete(key)) next.add(key);
    onTick(next);
  }
  return (
    <DashboardCard title="Devices" aside={formatCount(summary.devicesHit)}>
      {summary.devices.length === 0 && <CardNote>None of the records names a device.</CardNote>}
      {all.length > 0 && (
        <div className="flex items-center gap-2 text-muted">
          <Checkbox
            label="All devices"
            checked={count === all.length || (count > 0 && "mixed")}
            onClick={() => onTick(new Set(count === all.length ? [] : all))}
          />
          {count > 0 ? `${formatCount(count)} ticked` : "Tick those to scan or isolate"}
        </div>
      )}
      <LongList label="Devices" rows={summary.devices}>
        {({ account, id, hostName, ...tally }, tabIndex) => (
          <>
            {id === null ? (
              <span className="size-8" />
            ) : (
              <Checkbox
                label={hostName}
                checked={ticked.has(keyOf({ account, id }))}
                tabIndex={tabIndex}
                onClick={() => toggle(keyOf({ account, id }))}
              />
            )}
            <span className="min-w-0 flex-1 truncate py-1">
              {id === null ? (
                <CellText>{hostName}</CellText>
              ) : (
                <TextLink href={devicePath({ account, id })} tabIndex={tabIndex}>
                  <CellText>{hostName}</CellText>
                </TextLink>
              )}
              <span className="text-small text-muted">
                {id === null && " · Not in the inventory"}
                <AccountMention id={account} before=" · " />
              </span>
            </span>
            <span className={`${tallyCell} @max-md:pl-10`}>
              <TallyButton
                of={tally}
                tabIndex={tabIndex}
                onClick={() => onShow(`host:${quote(hostName)} account:${quote(account)}`)}
              />
            </span>
          </>
        )}
      </LongList>
      <Cut shown={summary.devices.length} total={summary.devicesHit} />
    </DashboardCard>
  );
}

export function IndicatorHits({ summary, onShow }: Props): ReactNode {
  const { indicators, indicatorsHit, searched } = summary;
  return (
    <DashboardCard
      title="Indicators that hit"
      aside={`${formatCount(indicatorsHit)} of ${formatCount(searched)}`}
    >
      <LongList label="Indicators that hit" rows={indicators} className="max-h-82">
        {({ type, value, ...tally }, tabIndex) => (
          <>
            <span className="w-14 py-1 text-muted">{indicatorLabels[type]}</span>
            <span className="min-w-0 flex-1 truncate">
              <CellText mono>{value}</CellText>
            </span>
            <span className={`${tallyCell} @max-md:pl-16`}>
              <TallyButton
                of={tally}
                tabIndex={tabIndex}
                onClick={() => onShow(`indicator:${quote(value)}`)}
              />
            </span>
          </>
        )}
      </LongList>
      <Cut shown={indicators.length} total={indicatorsHit} />
    </DashboardCard>
  );
}

const sourceNames = { incident: "Incidents", event: "Events", device: "Missing patches" };

type Account = HitSummary["accounts"][number];

function SourceCoverage({ name, account }: { name: SubjectType; account: Account }): ReactNode {
  const { since, asOf, incomplete } = account.sources[name];
  function period(): ReactNode {
    if (since === null) return <span className="font-medium text-warning">Not read</span>;
    if (name === "device") return "As they stand";
    if (since === asOf) return "None stored";
    return (
      <>
        Since <Time value={since} as="date" />
      </>
    );
  }
  return (
    <div className="min-w-0 flex-1 text-small">
      <dt className="text-muted">{sourceNames[name]}</dt>
      <dd>
        {period()}
        {asOf !== null && (
          <span className="text-muted">
            ,{" "}
            <span className="whitespace-nowrap">
              read <Time value={asOf} as="ago" />
            </span>
          </span>
        )}
        {incomplete.map(({ reason }) => (
          <p key={reason} className="wrap-anywhere text-warning">
            <ServerMessage>{reason}</ServerMessage>
          </p>
        ))}
      </dd>
    </div>
  );
}

export function AccountHits({
  summary,
  searchedIn,
  onShow,
}: Props & { searchedIn: readonly SubjectType[] }): ReactNode {
  const isWhole = ({ sources }: Account): boolean =>
    searchedIn.every((name) => sources[name].since && sources[name].incomplete.length === 0);
  const rank = (one: Account): number => (tallyInWords(one) ? 2 : Number(!isWhole(one)));
  const accounts = summary.accounts.toSorted(
    (one, other) => rank(other) - rank(one) || other.devices - one.devices,
  );
  return (
    <DashboardCard title="Accounts, and what was searched">
      <ul aria-label="Accounts" tabIndex={0} className="max-h-96 overflow-y-auto">
        {accounts.map((one) => (
          <li key={one.account} className="grid gap-x-3 gap-y-1 border-t py-2 @3xl:grid-cols-3">
            <div className="min-w-0">
              <p className="truncate font-medium">
                <AccountName id={one.account} />
              </p>
              {tallyInWords(one) ? (
                <p>
                  <TallyButton of={one} onClick={() => onShow(`account:${quote(one.account)}`)} />
                  {one.devices > 0 && ` on ${counted(one.devices, "device")}`}
                </p>
              ) : (
                <p className="text-muted">{isWhole(one) ? "No hit" : "No hit in what was read"}</p>
              )}
            </div>
            <dl className="flex gap-3 @3xl:col-span-2">
              {searchedIn.map((name) => (
                <SourceCoverage key={name} name={name} account={one} />
              ))}
            </dl>
          </li>
        ))}
      </ul>
    </DashboardCard>
  );
}
