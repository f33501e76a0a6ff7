import type { ReactNode } from "react";
import { CountLink } from "@/components/table/count-link";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import {
  accountColumn,
  deviceTypeColumn,
  hostColumn,
  platformColumn,
} from "@/components/table/holder-columns";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import {
  listCves,
  listMissingPatches,
  listPatchSummaries,
  listUnpatchedDevices,
} from "@/lib/api/patches";
import type {
  MissingPatch,
  OpenCve,
  PatchFacts,
  PatchSummary,
  UnpatchedDevice,
} from "@/lib/model/patches/patch";
import type {
  cveList,
  missingPatchList,
  patchSummaryList,
  unpatchedDeviceList,
} from "@/lib/model/patches/patch-lists";
import { devicePath } from "@/lib/model/record-paths";
import { HOUR } from "@/lib/model/time/time";
import { Availability, CriticalityBadge, PatchManagement } from "./patch-badges";
import {
  criticalRowsOfDevice,
  devicesOpenToCve,
  patchesFixingCve,
  rowsOfDevice,
  rowsOfPatch,
} from "./patch-searches";

const snapshot = {
  source: "patches",
  oldAfter: 12 * HOUR,
  whenEmpty: {
    title: "No patch is missing",
    text: "The vendor listed none when it was last read.",
  },
};
const critical = { label: "Critical", field: "criticality", value: "critical" } as const;
const old = { label: "Over 30 days", field: "before", value: "30d" } as const;

function yesOrNo(flag: boolean | null): ReactNode {
  return flag === null ? <Missing /> : <CellText quiet={!flag}>{flag ? "Yes" : "No"}</CellText>;
}

const criticalityColumn: GridColumn<{ criticality: string }, "criticality"> = {
  label: "Criticality",
  width: 100,
  sort: "-criticality",
  cell: ({ criticality }) => <CriticalityBadge criticality={criticality} />,
};

const ageColumn: GridColumn<{ released: string | null }, "released"> = {
  label: "Age",
  width: 58,
  sort: "released",
  reversed: true,
  cell: ({ released }) => <Time quiet value={released} as="age" isDay />,
};

/** The columns of a patch itself. Each list says from which width it shows them. */
const patchColumns = {
  name: {
    label: "Patch",
    width: 130,
    grows: true,
    sort: "name",
    cell: ({ name }) => <CellText strong>{name}</CellText>,
  },
  program: {
    label: "Program",
    width: 170,
    cell: ({ program }) => <CellText quiet>{program}</CellText>,
  },
  vendor: {
    label: "Vendor",
    width: 140,
    shownFrom: "never",
    cell: ({ vendor }) => <CellText quiet>{vendor}</CellText>,
  },
  cves: {
    label: "Fixes",
    width: 164,
    cell: ({ cves: [first = null, ...others] }) => (
      <CellText quiet>{first && others.length > 0 ? `${first} +${others.length}` : first}</CellText>
    ),
  },
  restart: { label: "Restart", width: 64, cell: ({ restarts }) => yesOrNo(restarts) },
  manual: { label: "Manual", width: 64, cell: ({ manualDownload }) => yesOrNo(manualDownload) },
  download: {
    label: "Download address",
    width: 320,
    shownFrom: "never",
    cell: ({ downloadUrl }) => (
      <CellText quiet mono>
        {downloadUrl}
      </CellText>
    ),
  },
} satisfies Record<string, GridColumn<PatchFacts, "name">>;

export const patchSummaryGrid: GridDefinition<PatchSummary, typeof patchSummaryList> = {
  ...snapshot,
  title: "Patches",
  route: listPatchSummaries,
  facets: ["criticality", "program", "vendor", "restart"],
  quickFilters: [critical, old],
  columns: {
    criticality: criticalityColumn,
    name: patchColumns.name,
    program: { ...patchColumns.program, sort: "program", shownFrom: 1_120 },
    vendor: patchColumns.vendor,
    cves: { ...patchColumns.cves, shownFrom: 940 },
    download: patchColumns.download,
    account: { ...accountColumn, shownFrom: 640 },
    restart: { ...patchColumns.restart, shownFrom: 790 },
    manual: { ...patchColumns.manual, shownFrom: 790 },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      cell: (patch) => <CountLink count={patch.devices} href={rowsOfPatch(patch)} />,
    },
    age: { ...ageColumn, shownFrom: 460 },
  },
};

export const unpatchedDeviceGrid: GridDefinition<UnpatchedDevice, typeof unpatchedDeviceList> = {
  ...snapshot,
  title: "Unpatched devices",
  route: listUnpatchedDevices,
  facets: ["type", "platform", "management"],
  quickFilters: [{ label: "Critical", field: "critical", value: ">0" }],
  pathOf: (device) => `${devicePath(device)}/patches`,
  columns: {
    host: {
      ...hostColumn,
      grows: true,
      cell: (device) => <span className="font-medium">{hostColumn.cell(device)}</span>,
    },
    deviceType: { ...deviceTypeColumn, shownFrom: 660 },
    platform: { ...platformColumn, shownFrom: 760 },
    management: {
      label: "Patch management",
      width: 190,
      shownFrom: 960,
      cell: ({ patchManagement }) => <PatchManagement state={patchManagement} />,
    },
    account: { ...accountColumn, shownFrom: 560 },
    critical: {
      label: "Critical",
      width: 76,
      sort: "-critical",
      cell: (device) => <CountLink count={device.critical} href={criticalRowsOfDevice(device)} />,
    },
    patches: {
      label: "Missing",
      width: 76,
      sort: "-patches",
      cell: (device) => <CountLink count={device.patches} href={rowsOfDevice(device)} />,
    },
    oldest: {
      ...ageColumn,
      label: "Oldest",
      width: 72,
      sort: "oldest",
      shownFrom: 440,
      cell: ({ oldest }) => ageColumn.cell({ released: oldest }),
    },
  },
};

export const cveGrid: GridDefinition<OpenCve, typeof cveList> = {
  ...snapshot,
  title: "CVEs",
  route: listCves,
  facets: ["criticality"],
  quickFilters: [critical, old],
  whenEmpty: { title: "No CVE is open", text: "No missing patch names a CVE that it fixes." },
  columns: {
    criticality: criticalityColumn,
    cve: {
      label: "CVE",
      width: 130,
      grows: true,
      sort: "-id",
      cell: ({ id }) => <CellText strong>{id}</CellText>,
    },
    account: { ...accountColumn, shownFrom: 640 },
    patches: {
      label: "Patches",
      width: 76,
      shownFrom: 520,
      cell: (cve) => <CountLink count={cve.patches} href={patchesFixingCve(cve)} />,
    },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      cell: (cve) => <CountLink count={cve.devices} href={devicesOpenToCve(cve)} />,
    },
    age: { ...ageColumn, label: "Age of fix", width: 88, shownFrom: 440 },
  },
};

export const missingPatchGrid: GridDefinition<MissingPatch, typeof missingPatchList> = {
  ...snapshot,
  title: "Missing patches",
  route: listMissingPatches,
  facets: ["criticality", "availability", "program", "restart"],
  quickFilters: [critical, old],
  columns: {
    criticality: criticalityColumn,
    name: patchColumns.name,
    host: { ...hostColumn, width: 124 },
    deviceType: { ...deviceTypeColumn, shownFrom: "never" },
    program: { ...patchColumns.program, shownFrom: 1_560 },
    vendor: patchColumns.vendor,
    cves: { ...patchColumns.cves, shownFrom: 1_300 },
    download: patchColumns.download,
    account: { ...accountColumn, shownFrom: 1_040 },
    availability: {
      label: "Availability",
      width: 164,
      shownFrom: 680,
      cell: (row) => <Availability {...row} />,
    },
    restart: { ...patchColumns.restart, shownFrom: 880 },
    manual: { ...patchColumns.manual, shownFrom: 880 },
    age: { ...ageColumn, shownFrom: 500 },
  },
};
