import { CellText } from "@/components/ui/cell-text";
import { deviceLabels } from "@/lib/model/devices/device";
import type { Holder } from "@/lib/model/patches/patch";
import { labelOf } from "@/lib/model/text/words";
import type { GridColumn } from "./grid-definition";

export const hostColumn: GridColumn<{ hostName: string | null }, "hostName"> = {
  label: "Host",
  width: 130,
  sort: "hostName",
  cell: ({ hostName }) => <CellText>{hostName}</CellText>,
};

export const deviceTypeColumn: GridColumn<Holder, never> = {
  label: "Type",
  width: 92,
  cell: ({ type }) => <CellText quiet>{labelOf(deviceLabels.type, type)}</CellText>,
};

export const platformColumn: GridColumn<Holder, never> = {
  label: "Platform",
  width: 84,
  cell: ({ platform }) => <CellText quiet>{labelOf(deviceLabels.platform, platform)}</CellText>,
};
