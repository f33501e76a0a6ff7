import type { ReactNode } from "react";
import { CountLink } from "@/components/table/count-link";
import type { GridColumn, GridDefinition } from "@/components/table/grid-definition";
import { accountColumn, accountsColumn } from "@/components/table/columns";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import {
  listFleetCves,
  listMissingPatches,
  listPatchSummaries,
  listUnpatchedDevices,
} from "@/lib/api/patches/patches";
import type { Exploitation } from "@/lib/model/exploited/exploited";
import type {
  FleetCve,
  MissingPatch,
  PatchFacts,
  PatchSummary,
  UnpatchedDevice,
} from "@/lib/model/patches/patch";
import type {
  fleetCveList,
  missingPatchList,
  patchSummaryList,
  unpatchedDeviceList,
} from "@/lib/model/patches/patch-lists";
import { soleAccount } from "@/lib/model/people/people";
import { devicePath } from "@/lib/model/record-paths";
import { HOUR } from "@/lib/model/time/time";
import { AcceptedBadge } from "./accept-risk";
import { ExploitedBadge } from "@/components/exploited/marks";
import { deviceTypeColumn, hostColumn, platformColumn } from "@/components/table/holder-columns";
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
const exploited = { label: "Exploited", field: "exploited", value: "true" } as const;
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

const exploitedColumn: GridColumn<Exploitation, never> = {
  label: "Exploited",
  width: 108,
  cell: (row) => <ExploitedBadge {...row} />,
};

const releasedColumn: GridColumn<{ released: string | null }, "released"> = {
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
    cell: ({ name, accepted }) => (
      <span>
        {accepted && <AcceptedBadge />} <CellText strong>{name}</CellText>
      </span>
    ),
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
} satisfies Record<string, GridColumn<PatchFacts & { accepted: boolean }, "name">>;

export const patchSummaryGrid: GridDefinition<PatchSummary, typeof patchSummaryList> = {
  ...snapshot,
  title: "Patches",
  route: listPatchSummaries,
  facets: ["criticality", "program", "vendor", "restart"],
  quickFilters: [exploited, critical, old],
  columns: {
    criticality: criticalityColumn,
    name: patchColumns.name,
    exploited: { ...exploitedColumn, shownFrom: 540 },
    program: { ...patchColumns.program, sort: "program", shownFrom: 1_230 },
    vendor: patchColumns.vendor,
    cves: { ...patchColumns.cves, shownFrom: 1_050 },
    download: patchColumns.download,
    account: { ...accountColumn, sort: "account", shownFrom: 750 },
    restart: { ...patchColumns.restart, shownFrom: 900 },
    manual: { ...patchColumns.manual, shownFrom: 900 },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      cell: (patch) => <CountLink count={patch.devices} href={rowsOfPatch(patch)} />,
    },
    age: { ...releasedColumn, shownFrom: 460 },
  },
};

export const unpatchedDeviceGrid: GridDefinition<UnpatchedDevice, typeof unpatchedDeviceList> = {
  ...snapshot,
  title: "Unpatched devices",
  route: listUnpatchedDevices,
  facets: ["type", "platform", "management"],
  quickFilters: [exploited, { label: "Critical", field: "critical", value: ">0" }],
  pathOf: (device) => `${devicePath(device)}/patches`,
  columns: {
    host: {
      ...hostColumn,
      grows: true,
      cell: (device) => <span className="font-medium">{hostColumn.cell(device)}</span>,
    },
    exploited: { ...exploitedColumn, shownFrom: 520 },
    deviceType: { ...deviceTypeColumn, shownFrom: 770 },
    platform: { ...platformColumn, shownFrom: 870 },
    management: {
      label: "Patch management",
      width: 190,
      shownFrom: 1_070,
      cell: ({ patchManagement }) => <PatchManagement state={patchManagement} />,
    },
    account: { ...accountColumn, sort: "account", shownFrom: 670 },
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
      ...releasedColumn,
      label: "Oldest",
      width: 72,
      sort: "oldest",
      shownFrom: 440,
      cell: ({ oldest }) => releasedColumn.cell({ released: oldest }),
    },
  },
};

/** A row of one account may have been narrowed to it, so its links stay there. */
function searchedAs({ id, accounts }: FleetCve): { id: string; account: string | undefined } {
  return { id, account: soleAccount(accounts) ?? undefined };
}

export const cveGrid: GridDefinition<FleetCve, typeof fleetCveList> = {
  ...snapshot,
  title: "CVEs",
  route: listFleetCves,
  facets: ["criticality"],
  quickFilters: [exploited, critical, old],
  whenEmpty: { title: "No CVE is open", text: "No missing patch names a CVE that it fixes." },
  columns: {
    criticality: { ...criticalityColumn, shownFrom: 520 },
    cve: {
      label: "CVE",
      width: 136,
      sort: "-id",
      cell: ({ id }) => <CellText strong>{id}</CellText>,
    },
    exploited: { ...exploitedColumn, sort: "-exploited" },
    product: {
      label: "Product",
      width: 60,
      grows: true,
      sort: "program",
      cell: ({ products, accounts, acceptedIn }) => (
        <span>
          {acceptedIn.length > 0 && (
            <AcceptedBadge count={acceptedIn.length} of={accounts.length} />
          )}{" "}
          <CellText>{products.join(", ") || null}</CellText>
        </span>
      ),
    },
    account: { ...accountsColumn, shownFrom: 860 },
    patches: {
      label: "Patches",
      width: 76,
      shownFrom: 740,
      cell: (cve) => <CountLink count={cve.patches} href={patchesFixingCve(searchedAs(cve))} />,
    },
    devices: {
      label: "Devices",
      width: 76,
      sort: "-devices",
      shownFrom: 420,
      cell: (cve) => <CountLink count={cve.devices} href={devicesOpenToCve(searchedAs(cve))} />,
    },
    age: { ...releasedColumn, label: "Age of fix", width: 88, shownFrom: 660 },
  },
};

export const missingPatchGrid: GridDefinition<MissingPatch, typeof missingPatchList> = {
  ...snapshot,
  title: "Missing patches",
  route: listMissingPatches,
  facets: ["criticality", "availability", "program", "restart"],
  quickFilters: [exploited, critical, old],
  columns: {
    criticality: criticalityColumn,
    name: patchColumns.name,
    exploited: { ...exploitedColumn, shownFrom: 600 },
    host: { ...hostColumn, width: 124 },
    deviceType: { ...deviceTypeColumn, shownFrom: "never" },
    program: { ...patchColumns.program, shownFrom: 1_670 },
    vendor: patchColumns.vendor,
    cves: { ...patchColumns.cves, shownFrom: 1_410 },
    download: patchColumns.download,
    account: { ...accountColumn, sort: "account", shownFrom: 1_150 },
    availability: {
      label: "Availability",
      width: 164,
      shownFrom: 790,
      cell: (row) => <Availability {...row} />,
    },
    restart: { ...patchColumns.restart, shownFrom: 990 },
    manual: { ...patchColumns.manual, shownFrom: 990 },
    age: { ...releasedColumn, shownFrom: 500 },
  },
};
