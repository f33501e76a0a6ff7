import { CountLink } from "@/components/table/count-link";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import { accountColumn } from "@/components/table/columns";
import { deviceTypeColumn, hostColumn, platformColumn } from "@/components/table/holder-columns";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listInstallations, listPrograms } from "@/lib/api/software";
import { searchPath } from "@/lib/model/record-paths";
import { quote } from "@/lib/model/search/tokens";
import type {
  Installation,
  installationList,
  ProgramFacts,
  programList,
  ProgramSummary,
} from "@/lib/model/software/software";
import { DAY } from "@/lib/model/time/time";
import { formatSize } from "./size-format";

export const softwarePages = { byProgram: "/software", installations: "/software/installations" };

export function installationsOf({
  account,
  programId,
}: ProgramFacts & { account: string }): string {
  return searchPath(softwarePages.installations, `program:${quote(programId)}`, account);
}

const snapshot = {
  source: "programs",
  oldAfter: 2 * DAY,
  whenEmpty: {
    title: "No software is listed",
    text: "Programs appear here once an agent has reported them.",
  },
};

const programColumns = {
  name: {
    label: "Program",
    width: 120,
    grows: true,
    sort: "name",
    cell: ({ name }) => <CellText strong>{name}</CellText>,
  },
  version: { label: "Version", width: 124, cell: ({ version }) => <CellText>{version}</CellText> },
  publisher: {
    label: "Publisher",
    width: 200,
    sort: "publisher",
    shownFrom: 840,
    cell: ({ publisher }) => <CellText quiet>{publisher}</CellText>,
  },
} satisfies Record<string, GridColumn<ProgramFacts, "name" | "publisher">>;

export const programGrid: GridDefinition<ProgramSummary, typeof programList> = {
  ...snapshot,
  title: "Software",
  route: listPrograms,
  facets: ["name", "version", "publisher", "patch"],
  views: [
    { name: "Most installed", q: "" },
    { name: "On one device only", q: "devices:1", sort: "name" },
  ],
  columns: {
    ...programColumns,
    account: { ...accountColumn, sort: "account", shownFrom: 560 },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      cell: (program) => <CountLink count={program.devices} href={installationsOf(program)} />,
    },
  },
};

export const installationGrid: GridDefinition<Installation, typeof installationList> = {
  ...snapshot,
  title: "Installations",
  route: listInstallations,
  facets: ["name", "version", "publisher", "platform"],
  quickFilters: [{ label: "New this week", field: "after", value: "7d" }],
  columns: {
    ...programColumns,
    host: { ...hostColumn, width: 116 },
    deviceType: { ...deviceTypeColumn, shownFrom: 1_300 },
    platform: { ...platformColumn, shownFrom: "never" },
    account: { ...accountColumn, sort: "account", shownFrom: 1_000 },
    size: {
      label: "Size",
      width: 76,
      shownFrom: 1_100,
      cell: ({ sizeBytes }) => (
        <CellText quiet>{sizeBytes === null ? null : formatSize(sizeBytes)}</CellText>
      ),
    },
    installed: {
      label: "Installed",
      width: 100,
      sort: "-installed",
      shownFrom: 600,
      cell: ({ installed }) => <Time quiet value={installed} as="date" isDay />,
    },
  },
};
