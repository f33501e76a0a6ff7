import type { ReactNode } from "react";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { HostFact } from "@/components/ui/host-fact";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { RelatedList } from "@/components/ui/related-list";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { listMissingPatches, listPatchSummaries } from "@/lib/api/patches/patches";
import { useListItem } from "@/lib/client/use-list-item";
import { deviceList } from "@/lib/model/devices/device-list";
import type { RecordKey } from "@/lib/model/lists/list";
import type { MissingPatch, PatchSummary } from "@/lib/model/patches/patch";
import { devicePath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import { counted } from "@/lib/model/text/words";
import { AcceptRisk, patchSubjects } from "./accept-risk";
import { Availability } from "./patch-badges";
import { devicesLackingPatch, patchPages, rowsOfPatch } from "./patch-searches";
import { criticalityCaption, PatchSections } from "./patch-sections";

const absence = {
  title: "This patch is not listed as missing",
  reason: "It may have been installed, or replaced by a later one.",
};

interface Props {
  record: RecordKey;
  controls: ReactNode;
}

function AcceptPatch({ patch }: { patch: PatchSummary | MissingPatch }): ReactNode {
  const accounts = [patch.account];
  return (
    <AcceptRisk
      subjects={patchSubjects(patch)}
      accounts={accounts}
      acceptedIn={patch.accepted ? accounts : []}
    />
  );
}

/** A patch, and the devices that lack it. */
export function PatchView({ record, controls }: Props): ReactNode {
  const { account } = record;
  return (
    <RecordFrame
      {...useListItem(listPatchSummaries, record)}
      noun="patch"
      absence={absence}
      caption={criticalityCaption}
      controls={controls}
    >
      {(patch) => (
        <>
          <RecordHeading title={<Untrusted>{patch.name}</Untrusted>}>
            <p className="-mt-1.5 text-muted">
              Missing on{" "}
              <TextLink href={devicesLackingPatch(patch)}>
                {counted(patch.devices, "device")}
              </TextLink>
            </p>
            <AcceptPatch patch={patch} />
          </RecordHeading>
          <RelatedList
            title="Devices that lack it"
            route={listMissingPatches}
            query={{ account, q: `patch:${quote(patch.id)}`, sort: "hostName" }}
            listPath={patchPages.all}
            noun={deviceList.noun}
            shown={8}
            lineOf={({ deviceId, hostName, ...row }) => ({
              path: `${devicePath({ account, id: deviceId })}/patches`,
              title: hostName,
              badge: <Availability {...row} />,
            })}
          />
          <PatchSections patch={patch} />
        </>
      )}
    </RecordFrame>
  );
}

/** A patch that one device lacks. */
export function MissingPatchView({ record, controls }: Props): ReactNode {
  return (
    <RecordFrame
      {...useListItem(listMissingPatches, record)}
      noun="patch"
      absence={absence}
      caption={criticalityCaption}
      controls={controls}
    >
      {(row) => (
        <>
          <RecordHeading title={<Untrusted>{row.name}</Untrusted>}>
            <AcceptPatch patch={row} />
          </RecordHeading>
          <Section title="Missing on">
            <Facts>
              <HostFact of={row} />
              <Fact label="Availability">
                <Availability {...row} />
              </Fact>
            </Facts>
            <TextLink href={rowsOfPatch({ account: row.account, id: row.patchId })}>
              Every device that lacks it
            </TextLink>
          </Section>
          <PatchSections patch={row} />
        </>
      )}
    </RecordFrame>
  );
}
