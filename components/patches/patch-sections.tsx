import type { ReactNode } from "react";
import { AccountMention } from "@/components/ui/account-name";
import { ConsoleLink } from "@/components/ui/console-link";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { CodeFact, GivenFact, TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import type { ExploitedFlaws } from "@/lib/model/exploited/exploited";
import type { PatchFacts } from "@/lib/model/patches/patch";
import { ExploitedBadge } from "@/components/exploited/marks";
import { CriticalityBadge } from "./patch-badges";
import { devicesOpenToCve } from "./patch-searches";

export function criticalityCaption({
  account,
  criticality,
}: {
  account: string;
  criticality: string;
}): ReactNode {
  return (
    <>
      <CriticalityBadge criticality={criticality} />
      <span className="truncate">
        <AccountMention id={account} />
      </span>
    </>
  );
}

export function Released({ label, time }: { label: string; time: string | null }): ReactNode {
  return (
    <Fact label={label}>
      <Time value={time} as="date" isDay />
      {time !== null && (
        <span className="text-muted">
          · <Time value={time} as="ago" isDay />
        </span>
      )}
    </Fact>
  );
}

/** What is true of a patch on every device. */
export function PatchSections({
  patch,
}: {
  patch: PatchFacts & ExploitedFlaws & { account: string };
}): ReactNode {
  const { account, cves, exploitedCves, fileName } = patch;
  const listed = new Map(exploitedCves?.map(({ cve, ransomware }) => [cve, ransomware]));
  return (
    <>
      <Section title="The patch">
        <Facts>
          <TextFact label="Program">{patch.program}</TextFact>
          <GivenFact label="Version">{patch.programVersion}</GivenFact>
          <TextFact label="Vendor">{patch.vendor}</TextFact>
          <Released label="Released" time={patch.released} />
          <Fact label="Exploited">
            <ExploitedBadge {...patch} />
          </Fact>
          <GivenFact label="System patch">{patch.forOperatingSystem}</GivenFact>
          <GivenFact label="Needs a restart">{patch.restarts}</GivenFact>
        </Facts>
      </Section>
      <Section title="Download">
        {patch.manualDownload && <p>The agent cannot fetch it: it must be downloaded by hand.</p>}
        <Facts>
          <CodeFact copyOnly label="Address">
            {patch.downloadUrl}
          </CodeFact>
          {fileName !== null && (
            <CodeFact copyOnly label="File">
              {fileName}
            </CodeFact>
          )}
        </Facts>
        <p className="text-muted">
          <VendorText>
            Patches are installed from the vendor’s console. <ConsoleLink account={account} />
          </VendorText>
        </p>
      </Section>
      {cves.length > 0 && (
        <Section title="CVEs that it fixes">
          <ul className="flex flex-wrap gap-x-4 gap-y-1.5 wrap-anywhere">
            {cves.map((id) => (
              <li key={id}>
                <TextLink href={devicesOpenToCve({ account, id })}>
                  <Untrusted>{id}</Untrusted>
                </TextLink>{" "}
                {listed.has(id) && (
                  <ExploitedBadge exploited ransomware={listed.get(id) ?? false} />
                )}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
