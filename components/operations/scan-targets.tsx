import type { ReactNode } from "react";
import { AccountFact } from "@/components/ui/account-fact";
import { AccountName } from "@/components/ui/account-name";
import { Fact, Facts } from "@/components/ui/facts";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { Untrusted } from "@/components/ui/untrusted";
import type { previewDevices } from "@/lib/api/devices/devices";
import type { ResponseOf } from "@/lib/api/route";
import { isOffline } from "@/lib/model/devices/device";
import { counted, formatCount } from "@/lib/model/text/words";
import { countsByAccount } from "./device-impact";
import { minutesInWords } from "./scan-draft";

const mostNamed = 5;

interface Props {
  preview: ResponseOf<typeof previewDevices>;
  readAt: number;
  windowMinutes: number;
}

export function ScanTargets({ preview, readAt, windowMinutes }: Props): ReactNode {
  const { items, missing, incomplete } = preview;
  const accounts = [...countsByAccount(items)];
  const offline = items.filter((device) => isOffline(device, readAt)).length;
  const names = items.slice(0, mostNamed).map(({ hostName }) => hostName);
  return (
    <>
      {items.length > 0 && (
        <section aria-label="Targets" className="rounded-lg border bg-sunken px-3.5 py-3">
          <Facts>
            <Fact label={counted(items.length, "device")}>
              <span>
                <Untrusted>{names.join(", ")}</Untrusted>
                {items.length > mostNamed && ` and ${formatCount(items.length - mostNamed)} more`}
              </span>
            </Fact>
            <AccountFact count={accounts.length}>
              <span>
                {accounts.map(([id, count], index) => (
                  <span key={id}>
                    {index > 0 && ", "}
                    {accounts.length > 1 && `${formatCount(count)} in `}
                    <AccountName id={id} />
                  </span>
                ))}
              </span>
            </AccountFact>
            <Fact label="Offline">
              {offline === 0
                ? "None"
                : `${counted(offline, "device")}. The scan waits up to ${minutesInWords(windowMinutes)} for ${offline === 1 ? "it" : "them"}.`}
            </Fact>
          </Facts>
        </section>
      )}
      {missing.length > 0 && (
        <Notice tone="warning">
          {counted(missing.length, "device is", "devices are")} not in the inventory, and left out.
        </Notice>
      )}
      <MissingDataList missing={incomplete}>What is shown here may be out of date.</MissingDataList>
    </>
  );
}
