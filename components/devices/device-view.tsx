import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { CaseLink } from "@/components/ui/case-link";
import { DeviceFlaws } from "@/components/exploited/marks";
import { Columns } from "@/components/ui/columns";
import { DeviceState } from "@/components/ui/device-state";
import { Loading } from "@/components/ui/empty-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Findable } from "@/components/ui/findable";
import { Notice } from "@/components/ui/notice";
import { RawRecord } from "@/components/ui/raw-record";
import { ReadFailure } from "@/components/ui/read-failure";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { FactorBadge, RiskBadge } from "@/components/ui/risk-badge";
import { StaleNotice } from "@/components/ui/stale-notice";
import { CodeFact, NameFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Missing, Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listCases } from "@/lib/api/cases/case-list";
import { useCan } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { caseList } from "@/lib/model/cases/case-list";
import { openCasesQuery } from "@/lib/model/lists/counted-queries";
import { deviceLabels, type Device, type DeviceDetail } from "@/lib/model/devices/device";
import { deviceList } from "@/lib/model/devices/device-list";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { quote } from "@/lib/model/search/tokens";
import { labelOf } from "@/lib/model/text/words";
import { DeviceActions } from "./actions/device-actions";
import { DeviceListLinks } from "./device-lists";
import { DeviceTimeline } from "./device-timeline";
import { IsolationSection } from "./isolation-section";
import { LastSeen } from "./last-seen";
import { ProtectionSection } from "./protection-section";
import { useDevice, type LiveReading } from "./use-device";

function Bios({ bios, biosError, isReading, readAgain }: LiveReading): ReactNode {
  if (bios === null) {
    return isReading ? (
      <Loading>Reading the BIOS…</Loading>
    ) : (
      <ReadFailure what="the BIOS" reason={biosError} onRetry={readAgain} />
    );
  }
  if (bios.length === 0) return <p className="text-muted">The device reports no BIOS.</p>;
  return bios.map((record, index) => (
    <Facts key={index}>
      <TextFact label="Name">{record.name}</TextFact>
      <TextFact label="Manufacturer">{record.manufacturer}</TextFact>
      <TextFact label="Version">{record.version}</TextFact>
      <CodeFact copyOnly label="Serial number">
        {record.serialNumber}
      </CodeFact>
      <Fact label="Released">
        <Time value={record.releaseDate} as="date" isDay />
      </Fact>
    </Facts>
  ));
}

function BiosSection({ live }: { live: LiveReading }): ReactNode {
  return (
    <Section title="BIOS">
      <Bios {...live} />
    </Section>
  );
}

function whyNoFactors({ risk, riskError }: DeviceDetail): string | null {
  if (risk.startsWith("unknown"))
    return "Its risk is not known, which does not mean that it has none.";
  return risk === "none" || riskError !== null ? null : "Its factors have not been read yet.";
}

function RiskSection({ device }: { device: DeviceDetail }): ReactNode {
  const { risk, riskFactors, riskError } = device;
  const absence = riskFactors.length === 0 && whyNoFactors(device);
  return (
    <Section title="Risk">
      {riskError !== null && (
        <Notice tone="warning">
          Its risk factors may be old or missing. <Untrusted>{riskError}</Untrusted>
        </Notice>
      )}
      <Facts>
        <Fact label="Level">
          <RiskBadge level={risk} />
        </Fact>
      </Facts>
      {absence && <p className="text-muted">{absence}</p>}
      {riskFactors.length > 0 && (
        <ul aria-label="Risk factors" className="divide-y rounded-lg border">
          {riskFactors.map(({ factor, severity }) => {
            const { label, meaning, fix } = wordsFor(factor);
            return (
              <li key={factor} className="px-3.5 py-2">
                <p className="flex items-start justify-between gap-2 font-medium">
                  {label} <FactorBadge severity={severity} />
                </p>
                <p>
                  <span className="text-muted">
                    <VendorText>{meaning}</VendorText>
                  </span>{" "}
                  <VendorText>{fix}</VendorText>
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </Section>
  );
}

function DeviceFacts({ device }: { device: Device }): ReactNode {
  const { description, directoryName, macAddresses } = device;
  return (
    <Section title="Facts">
      <Facts>
        {description !== null && <TextFact label="Description">{description}</TextFact>}
        <NameFact label="Host name">{device.hostName}</NameFact>
        <CodeFact label="IP address">{device.ipAddress}</CodeFact>
        <Fact label="MAC address">
          <div className="min-w-0 space-y-1">
            {macAddresses.length === 0 && <Missing />}
            {macAddresses.map((mac, index) => (
              <Findable key={index} mono label="MAC address" value={mac} />
            ))}
          </div>
        </Fact>
        <TextFact label="Domain">{device.domain}</TextFact>
        {directoryName !== null && <TextFact label="Directory">{directoryName}</TextFact>}
        <TextFact label="Group">{device.group}</TextFact>
        <TextFact label="Configuration">{device.configuration}</TextFact>
        <Fact label="Encryption">
          <DeviceState of="part" value={device.encryption} />
        </Fact>
        <TextFact label="Agent">{device.agentVersion}</TextFact>
        <Fact label="Last seen">
          <Time value={device.lastSeen} as="exact" />
        </Fact>
      </Facts>
    </Section>
  );
}

function LoggedOnUsers({ device: { users } }: { device: Device }): ReactNode {
  return (
    <Section title="Logged on">
      {users.length === 0 ? (
        <p className="text-muted">The device reports no user.</p>
      ) : (
        <ul className="space-y-1 wrap-anywhere">
          {users.map((user, index) => (
            <li key={index}>
              <Findable label="user" value={user} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

function OpenCases({ device: { account, id } }: { device: Device }): ReactNode {
  const { data, error, refetch } = useApiQuery(
    listCases,
    { query: { account, q: `${openCasesQuery} onDevice:${quote(id)}` } },
    { enabled: useCan("incidents:read"), follows: caseList.name },
  );
  if (error) return <ReadFailure what="its cases" reason={error.message} onRetry={refetch} />;
  return data?.items.map((one) => <CaseLink key={one.id} {...one} />);
}

interface SectionsProps {
  device: DeviceDetail;
  live: LiveReading;
  hasTabs: boolean;
}

function Sections({ device, live, hasTabs }: SectionsProps): ReactNode {
  const { hostName, operatingSystem, platform, lastSeen } = device;
  return (
    <>
      <RecordHeading title={<Untrusted>{hostName}</Untrusted>}>
        <p className="-mt-1.5 wrap-anywhere text-muted">
          <Untrusted>{operatingSystem ?? labelOf(deviceLabels.platform, platform)}</Untrusted>
          {" · "}
          <LastSeen lastSeen={lastSeen} prefix="Seen " />
        </p>
        <div className="flex flex-wrap gap-2">
          <DeviceActions targets={[device]} device={device} />
        </div>
        <OpenCases device={device} />
        {live.failure !== null && (
          <StaleNotice list={deviceList} account={device.account} reading={live} />
        )}
      </RecordHeading>
      {!hasTabs && <DeviceListLinks device={device} />}
      <Columns className="border-t" aside={<DeviceTimeline device={device} />}>
        <IsolationSection device={device} />
        <ProtectionSection device={device} />
        <RiskSection device={device} />
        <DeviceFlaws device={device} />
        <DeviceFacts device={device} />
        <LoggedOnUsers device={device} />
        <BiosSection live={live} />
      </Columns>
      <RawRecord noun="device" id={device.id} raw={device.raw} />
    </>
  );
}

export const absence = {
  title: "There is no such device",
  reason: "It may have been removed, or belong to an account that you cannot see.",
};

interface Props {
  record: RecordKey;
  /** Only for the side panel. The page has tabs instead. */
  controls?: ReactNode;
}

/** A device, in the side panel or on a page of its own. */
export function DeviceView({ record, controls }: Props): ReactNode {
  const { mirror, live } = useDevice(record);
  return (
    <RecordFrame
      {...mirror}
      noun="device"
      absence={absence}
      caption={({ account, type, isolation, isProtected }) => (
        <>
          {isolation !== "none" && <DeviceState of="isolation" value={isolation} />}
          {isProtected && (
            <span title="Its account's profile protects it. Approval treats it like a server.">
              <Badge tone="warning">Protected</Badge>
            </span>
          )}
          <span className="truncate">
            <AccountMention id={account} after=" · " />
            <Untrusted>{labelOf(deviceLabels.type, type)}</Untrusted>
          </span>
        </>
      )}
      controls={controls}
    >
      {(device) => <Sections key={keyOf(device)} device={device} live={live} hasTabs={!controls} />}
    </RecordFrame>
  );
}
