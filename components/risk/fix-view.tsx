import Link from "next/link";
import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { AcceptRisk, patchSubjects } from "@/components/patches/accept-risk";
import { patchPages } from "@/components/patches/patch-searches";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountList } from "@/components/ui/account-list";
import { Badge } from "@/components/ui/badge";
import { buttonStyle } from "@/components/ui/button";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { LongText } from "@/components/ui/long-text";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { riskTone } from "@/components/ui/risk-badge";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listFixes } from "@/lib/api/risk/fixes";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { searchPath } from "@/lib/model/record-paths";
import { fixList, fixSeverityLabels, type Fix } from "@/lib/model/risk/fix";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { quote } from "@/lib/model/search/tokens";
import { counted, formatCount } from "@/lib/model/text/words";

export function devicesOfFix({ deviceSearch }: Fix, account: string | undefined): string {
  return searchPath(deviceSearch.path, deviceSearch.q, account);
}

/** What ranks it first. */
export function PriorityBadge({
  fix: { exploited, ransomware, severity },
}: {
  fix: Fix;
}): ReactNode {
  if (exploited) return <Badge tone="danger">{ransomware ? "Ransomware" : "Exploited"}</Badge>;
  const isMinor = severity === "low" || severity === "unrated";
  return (
    <Badge tone={isMinor ? "neutral" : riskTone(severity)}>{fixSeverityLabels[severity]}</Badge>
  );
}

function HowToFix({ fix, account }: { fix: Fix; account: string | undefined }): ReactNode {
  if (fix.kind === "factor") {
    const words = wordsFor(fix.value);
    return (
      <Section title="How to fix it">
        <p className="text-muted">
          <VendorText>{words.meaning}</VendorText>
        </p>
        <p>
          <VendorText>{words.fix}</VendorText>
        </p>
      </Section>
    );
  }
  return (
    <Section title="How to fix it">
      <p>
        <VendorText>
          Patches are installed from the vendor’s console.{" "}
          <TextLink href={searchPath(patchPages.byPatch, `patch:${quote(fix.value)}`, account)}>
            See the patch
          </TextLink>
        </VendorText>
      </p>
      {fix.cves.length > 0 && (
        <p className="text-muted">
          It fixes <LongText isList>{`${fix.cves.join(", ")}.`}</LongText>
        </p>
      )}
    </Section>
  );
}

const absence = {
  title: "This is no longer on the list",
  reason: "It has been done or accepted, or does not match the search.",
};

export function FixView({ id, controls }: { id: string; controls: ReactNode }): ReactNode {
  const account = useAccount();
  // The search may name accounts, and the row counts only those.
  const [search] = useQueryState("q", parseAsString.withDefault(""));
  const q = `id:${quote(id)}${search.trim() && ` (${search})`}`;
  const { data, error, refetch } = useApiQuery(
    listFixes,
    { query: { account, q } },
    { follows: fixList.name },
  );
  return (
    <RecordFrame
      item={data && (data.items[0] ?? null)}
      error={error}
      onRetry={refetch}
      noun={fixList.noun.one}
      absence={absence}
      caption={(fix) => <PriorityBadge fix={fix} />}
      controls={controls}
    >
      {(fix) => (
        <>
          <RecordHeading title={<Untrusted>{fix.title}</Untrusted>}>
            <p className="-mt-1.5 text-muted">
              <Untrusted>{fix.why}</Untrusted>
            </p>
            <div className="flex flex-wrap gap-2">
              <Link href={devicesOfFix(fix, account)} className={buttonStyle("primary")}>
                Open {counted(fix.devices, "device")}
              </Link>
              {fix.kind === "patch" && (
                <AcceptRisk
                  subjects={patchSubjects({ patchId: fix.value, name: fix.name, cves: fix.cves })}
                  accounts={fix.accounts}
                />
              )}
            </div>
          </RecordHeading>
          <Section title="Where">
            <Facts>
              <AccountFact count={fix.accounts.length}>
                <AccountList ids={fix.accounts} />
              </AccountFact>
              <Fact label="Devices">{formatCount(fix.devices)}</Fact>
              <Fact label="Servers">{formatCount(fix.servers)}</Fact>
              <Fact label="Protected devices">{formatCount(fix.protectedDevices)}</Fact>
            </Facts>
          </Section>
          <HowToFix fix={fix} account={account} />
        </>
      )}
    </RecordFrame>
  );
}
