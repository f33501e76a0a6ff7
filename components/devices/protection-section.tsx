import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { DeviceState } from "@/components/ui/device-state";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { CodeFact, TextFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import type { Device, ProtectionReport } from "@/lib/model/devices/device";

function ReportFacts({ report }: { report: ProtectionReport }): ReactNode {
  const { engineVersion, knowledgeDate } = report;
  return (
    <>
      <Fact label="Advanced">
        <DeviceState of="part" value={report.advanced} />
      </Fact>
      <Fact label="Antivirus">
        <DeviceState of="part" value={report.antivirus} />
      </Fact>
      <Fact label="Firewall">
        <DeviceState of="part" value={report.firewall} />
      </Fact>
      <Fact label="Engine">
        <DeviceState of="update" value={report.engine} />
        {engineVersion !== null && (
          <span className="text-muted">
            · <Untrusted>{engineVersion}</Untrusted>
          </span>
        )}
      </Fact>
      <Fact label="Signatures">
        <DeviceState of="update" value={report.knowledge} />
        {knowledgeDate !== null && (
          <span className="text-muted">
            · <Time value={knowledgeDate} as="brief" />
          </span>
        )}
      </Fact>
    </>
  );
}

function ReinstallError(error: ProtectionReport["reinstallErrors"][number]): ReactNode {
  return (
    <div className="space-y-2 rounded-lg border px-3.5 py-3">
      <h4 className="font-medium text-danger">Reinstalling the {error.part} failed</h4>
      <Facts>
        <TextFact label="Step">{error.step}</TextFact>
        <TextFact label="Cause">{error.cause}</TextFact>
        {error.code !== null && (
          <CodeFact copyOnly label="Error code">
            {error.code}
          </CodeFact>
        )}
        <Fact label="When">
          <Time value={error.timestamp} as="exact" />
        </Fact>
      </Facts>
    </div>
  );
}

export function ProtectionSection({ device }: { device: Device }): ReactNode {
  const { protectionReport: report } = device;
  return (
    <Section title="Protection">
      {!report && (
        <Notice tone="warning">The vendor has not reported this device’s protection.</Notice>
      )}
      <Facts>
        <Fact label="Overall">
          <DeviceState of="protection" value={device.protection} />
        </Fact>
        {report && <ReportFacts report={report} />}
        <Fact label="Licence">
          <DeviceState of="licence" value={device.licence} />
        </Fact>
        {device.restartPending && (
          <Fact label="Restart">
            <Badge tone="caution">Pending</Badge>
          </Fact>
        )}
        {device.reinstallRequested && (
          <Fact label="Reinstall">
            <Badge tone="accent">Requested</Badge>
          </Fact>
        )}
      </Facts>
      {report?.reinstallErrors.map((error) => (
        <ReinstallError key={error.part} {...error} />
      ))}
    </Section>
  );
}
