import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { deviceLabels } from "@/lib/model/devices/device";
import type { Holder } from "@/lib/model/patches/patch";
import { labelOf } from "@/lib/model/text/words";
import type { GridColumn } from "./grid-definition";

export const accountColumn: GridColumn<{ account: string }, "account"> = {
  label: "Account",
  width: 120,
  sort: "account",
  cell: ({ account }) => (
    <span className="text-muted">
      <AccountName id={account} />
    </span>
  ),
};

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
