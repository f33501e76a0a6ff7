import type { ReactNode } from "react";
import { DeviceActions } from "@/components/devices/actions/device-actions";
import { AccountMention } from "@/components/ui/account-name";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { HostFact } from "@/components/ui/host-fact";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { RelatedList } from "@/components/ui/related-list";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { listMissingPatches, listUnpatchedDevices } from "@/lib/api/patches/patches";
import { panelPath } from "@/lib/client/paths";
import { useListItem } from "@/lib/client/use-list-item";
import { deviceLabels } from "@/lib/model/devices/device";
import type { RecordKey } from "@/lib/model/lists/list";
import { quote } from "@/lib/model/search/tokens";
import { counted, labelOf } from "@/lib/model/text/words";
import { DeviceFlaws } from "@/components/exploited/marks";
import { CriticalityBadge, PatchManagement } from "./patch-badges";
import { criticalRowsOfDevice, patchPages, rowsOfDevice } from "./patch-searches";
import { Released } from "./patch-sections";

const absence = {
  title: "This device is not listed as lacking a patch",
  reason: "It may have been patched, or removed.",
};

interface Props {
  record: RecordKey;
  controls: ReactNode;
}

export function UnpatchedDeviceView({ record, controls }: Props): ReactNode {
  const q = `device:${quote(record.id)}`;
  return (
    <RecordFrame
      {...useListItem(listUnpatchedDevices, record)}
      noun="device"
      absence={absence}
      caption={({ account, type }) => (
        <span className="truncate">
          <AccountMention id={account} after=" · " />
          <Untrusted>{labelOf(deviceLabels.type, type)}</Untrusted>
        </span>
      )}
      controls={controls}
    >
      {(device) => (
        <>
          <RecordHeading title={<Untrusted>{device.hostName}</Untrusted>}>
            <div className="flex flex-wrap gap-2">
              <DeviceActions targets={[device]} />
            </div>
          </RecordHeading>
          <Section title="What it lacks">
            <Facts>
              <HostFact of={device} />
              <Fact label="Missing">
                <TextLink href={rowsOfDevice(device)}>
                  {counted(device.patches, "patch", "patches")}
                </TextLink>
              </Fact>
              <Fact label="Critical">
                {device.critical === 0 ? (
                  "None"
                ) : (
                  <TextLink href={criticalRowsOfDevice(device)}>
                    {counted(device.critical, "patch", "patches")}
                  </TextLink>
                )}
              </Fact>
              <Fact label="Patching">
                <PatchManagement state={device.patchManagement} />
              </Fact>
              <Released label="Oldest" time={device.oldest} />
            </Facts>
          </Section>
          <DeviceFlaws device={device} />
          <RelatedList
            route={listMissingPatches}
            query={{ account: device.account, q }}
            listPath={patchPages.all}
            shown={12}
            lineOf={(row) => ({
              path: panelPath(patchPages.all, q, row),
              title: row.name,
              badge: <CriticalityBadge criticality={row.criticality} />,
              time: row.released,
              isDay: true,
            })}
          />
        </>
      )}
    </RecordFrame>
  );
}
