import type { ReactNode } from "react";
import type { GridColumn } from "@/components/table/grid-definition";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { Missing } from "@/components/ui/untrusted";
import type { PatchFacts } from "@/lib/model/patches/patch";
import { CriticalityBadge } from "./patch-badges";

function yesOrNo(flag: boolean | null): ReactNode {
  return flag === null ? <Missing /> : <CellText quiet={!flag}>{flag ? "Yes" : "No"}</CellText>;
}

export const criticalityColumn: GridColumn<{ criticality: string }, "criticality"> = {
  label: "Criticality",
  width: 100,
  sort: "-criticality",
  cell: ({ criticality }) => <CriticalityBadge criticality={criticality} />,
};

export const ageColumn: GridColumn<{ released: string | null }, "released"> = {
  label: "Age",
  width: 58,
  sort: "released",
  reversed: true,
  cell: ({ released }) => <Time quiet value={released} as="age" isDay />,
};

/** The columns of a patch itself. Each list says from which width it shows them. */
export const patchColumns = {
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
