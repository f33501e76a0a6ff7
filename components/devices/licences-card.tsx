import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { ConsoleLink } from "@/components/ui/console-link";
import { Expiry } from "@/components/ui/expiry";
import { Fact, Facts } from "@/components/ui/facts";
import { Figure } from "@/components/ui/figure";
import { Untrusted } from "@/components/ui/untrusted";
import { listLicences } from "@/lib/api/devices/deployment";
import { useApiQuery } from "@/lib/client/use-api-query";
import { licenceTypeLabels, type Licence } from "@/lib/model/devices/deployment";
import { labelOf } from "@/lib/model/text/words";
import { ListCard, upstreamRead } from "./deploy-card";

const reason = "The vendor did not give this figure";

function LicenceFacts({ licence }: { licence: Licence }): ReactNode {
  const { product, type, assigned, unassigned, devicesWithout, expires, contracts } = licence;
  return (
    <li className="space-y-1 py-2.5 first:pt-0 last:pb-0">
      <p className="wrap-anywhere">
        <span className="mr-2 font-medium">
          <Untrusted>{product}</Untrusted>
        </span>
        {type !== "release" && (
          <Badge tone="neutral">
            <Untrusted>{labelOf(licenceTypeLabels, type)}</Untrusted>
          </Badge>
        )}
      </p>
      <Facts>
        <Fact label="Use">
          <span>
            <Figure value={assigned} reason={reason} /> assigned ·{" "}
            <Figure value={unassigned} reason={reason} /> free ·{" "}
            <span className={devicesWithout ? "font-medium text-warning" : undefined}>
              <Figure value={devicesWithout} reason={reason} /> without a licence
            </span>
          </span>
        </Fact>
        <Fact label="Expires">
          {contracts.length > 1 ? (
            <ul className="space-y-1">
              {contracts.map((contract, index) => (
                <li key={index}>
                  <Figure value={contract.amount} reason={reason} /> on{" "}
                  <Expiry expires={contract.expires} />
                </li>
              ))}
            </ul>
          ) : (
            <span>
              <Expiry expires={expires} />
            </span>
          )}
        </Fact>
      </Facts>
    </li>
  );
}

export function LicencesCard({ account }: { account: string }): ReactNode {
  return (
    <ListCard
      title="Licences"
      reading={useApiQuery(listLicences, { params: { account } }, upstreamRead)}
      absence={
        <>
          This account has no endpoint licence. Activate one in the vendor’s console.{" "}
          <ConsoleLink account={account} />
        </>
      }
    >
      {(licences) => (
        <ul className="divide-y">
          {licences.map((licence, index) => (
            <LicenceFacts key={index} licence={licence} />
          ))}
        </ul>
      )}
    </ListCard>
  );
}
