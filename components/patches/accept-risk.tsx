import dynamic from "next/dynamic";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { TextLink } from "@/components/ui/text-link";
import { useCan } from "@/lib/client/me";
import { useAccount } from "@/lib/client/use-account";
import type { PatchFacts } from "@/lib/model/patches/patch";
import { soleAccount } from "@/lib/model/people/people";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import type { Acceptable } from "./accept-risk-dialog";

const AcceptRiskDialog = dynamic(
  async () => (await import("./accept-risk-dialog")).AcceptRiskDialog,
  { ssr: false },
);

/** For a row that spans accounts, it says how many `of` them have accepted it. */
export function AcceptedBadge({ count = 1, of = 1 }: { count?: number; of?: number }): ReactNode {
  return <Badge tone="neutral">{count < of ? `Accepted in ${count} of ${of}` : "Accepted"}</Badge>;
}

export function cveSubject(cve: string): Acceptable["subjects"][number] {
  return { kind: "cve", value: cve, name: cve };
}

/** The patch itself, or any one CVE that it fixes. */
export function patchSubjects({
  patchId,
  name,
  cves,
}: Pick<PatchFacts, "patchId" | "name" | "cves">): Acceptable["subjects"] {
  return [{ kind: "patch", value: patchId, name }, ...cves.map(cveSubject)];
}

/** Offers it for those of `accounts` that have not accepted it, and leads to the others' reasons. */
export function AcceptRisk({
  subjects,
  accounts,
  acceptedIn = [],
}: Acceptable & { acceptedIn?: readonly string[] }): ReactNode {
  const inForce = useAccount();
  const acceptable = { subjects, accounts: accounts.filter((id) => !acceptedIn.includes(id)) };
  const q = `value:${subjects.map(({ value }) => quote(value)).join(",")}`;
  const [frozen, setFrozen] = useState<Acceptable>();
  const mayAccept = useCan("risk:manage");
  return (
    <div className="flex flex-wrap items-center gap-2">
      {acceptable.accounts.length > 0 && (
        <Button
          unavailable={!mayAccept && "Only an admin can accept a risk."}
          onClick={() => setFrozen(acceptable)}
        >
          Accept the risk…
        </Button>
      )}
      {acceptedIn.length > 0 && (
        <>
          <AcceptedBadge count={acceptedIn.length} of={accounts.length} />
          <TextLink href={searchPath("/risk/accepted", q, soleAccount([...accounts]) ?? inForce)}>
            Why, and until when
          </TextLink>
        </>
      )}
      {frozen && <AcceptRiskDialog {...frozen} onClose={() => setFrozen(undefined)} />}
    </div>
  );
}
