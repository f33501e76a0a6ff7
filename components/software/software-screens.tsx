"use client";

import type { ReactNode } from "react";
import { ListTabs } from "@/components/shell/list-tabs";
import { tabsOf } from "@/components/shell/tabs";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountMention } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Fact, Facts, Section } from "@/components/ui/facts";
import { HostFact } from "@/components/ui/host-fact";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { RelatedList } from "@/components/ui/related-list";
import { GivenFact, TextFact } from "@/components/ui/text-fact";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { listInstallations, listPrograms } from "@/lib/api/software";
import { panelPath } from "@/lib/client/paths";
import { useListItem } from "@/lib/client/use-list-item";
import { deviceLabels } from "@/lib/model/devices/device";
import type { RecordKey } from "@/lib/model/lists/list";
import { devicePath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import type { Installation, ProgramFacts } from "@/lib/model/software/software";
import { counted, labelOf } from "@/lib/model/text/words";
import { formatSize } from "./size-format";
import { installationGrid, installationsOf, programGrid, softwarePages } from "./software-grids";

const routes = {
  [softwarePages.byProgram]: programGrid.route,
  [softwarePages.installations]: installationGrid.route,
};

export function SoftwareTabs({ children }: { children: ReactNode }): ReactNode {
  return (
    <ListTabs label="Software" tabs={tabsOf["/software"]} routes={routes}>
      {children}
    </ListTabs>
  );
}

type Program = ProgramFacts & { account: string };

const frame = {
  noun: "program",
  absence: {
    title: "This program is not listed",
    reason: "It may have been removed, or updated to another version.",
  },
  caption: ({ account, isPatch }: Program): ReactNode => (
    <span className="truncate">
      {isPatch ? "Installed patch" : "Program"}
      <AccountMention id={account} before=" · " />
    </span>
  ),
};

function Heading({ program, children }: { program: Program; children?: ReactNode }): ReactNode {
  return (
    <RecordHeading title={<Untrusted>{program.name}</Untrusted>}>
      <Facts>
        <TextFact label="Version">{program.version}</TextFact>
        <TextFact label="Publisher">{program.publisher}</TextFact>
        {children}
      </Facts>
    </RecordHeading>
  );
}

function OtherVersions({ program: { account, name, programId } }: { program: Program }): ReactNode {
  const namesakes = `name:${quote(name)}`;
  return (
    <RelatedList
      title="Other versions"
      route={listPrograms}
      query={{ account, q: `${namesakes} -program:${quote(programId)}`, sort: "-name" }}
      listPath={softwarePages.byProgram}
      shown={8}
      absence="No other version is installed."
      lineOf={(other) => ({
        path: panelPath(softwarePages.byProgram, namesakes, other),
        title: other.version ?? "No version",
        badge: <span className="text-muted">{counted(other.devices, "device")}</span>,
      })}
    />
  );
}

interface ProgramViewProps {
  record: RecordKey;
  controls: ReactNode;
}

/** One version of a program, and the devices that have it. */
function ProgramView({ record, controls }: ProgramViewProps): ReactNode {
  const { account, id } = record;
  return (
    <RecordFrame {...useListItem(listPrograms, record)} {...frame} controls={controls}>
      {(program) => (
        <>
          <Heading program={program}>
            <Fact label="Installed on">
              <TextLink href={installationsOf(program)}>
                {counted(program.devices, "device")}
              </TextLink>
            </Fact>
          </Heading>
          <RelatedList
            title="Devices that have it"
            route={listInstallations}
            query={{ account, q: `program:${quote(id)}`, sort: "hostName" }}
            listPath={softwarePages.installations}
            shown={8}
            lineOf={({ deviceId, hostName, type }) => ({
              path: `${devicePath({ account, id: deviceId })}/software`,
              title: hostName,
              badge: <CellText quiet>{labelOf(deviceLabels.type, type)}</CellText>,
            })}
          />
          <OtherVersions program={program} />
        </>
      )}
    </RecordFrame>
  );
}

/** A program on one device. */
function InstallationView({ record, controls }: ProgramViewProps): ReactNode {
  return (
    <RecordFrame {...useListItem(listInstallations, record)} {...frame} controls={controls}>
      {(copy) => (
        <>
          <Heading program={copy} />
          <Section title="This installation">
            <Facts>
              <HostFact of={copy} />
              <Fact label="Installed">
                <Time value={copy.installed} as="date" isDay />
              </Fact>
              <GivenFact label="Size">
                {copy.sizeBytes === null ? null : formatSize(copy.sizeBytes)}
              </GivenFact>
            </Facts>
            <TextLink href={installationsOf(copy)}>Every device with this version</TextLink>
          </Section>
          <OtherVersions program={copy} />
        </>
      )}
    </RecordFrame>
  );
}

export function ProgramScreen(): ReactNode {
  return (
    <ListScreen
      definition={programGrid}
      panel={(record, controls) => <ProgramView record={record} controls={controls} />}
    />
  );
}

export function InstallationScreen({
  grid = installationGrid,
}: {
  grid?: GridDefinition<Installation>;
}): ReactNode {
  return (
    <ListScreen
      definition={grid}
      panel={(record, controls) => <InstallationView record={record} controls={controls} />}
    />
  );
}
