"use client";

import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountCell } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listBlockedAddresses } from "@/lib/api/actions";
import type { blockedAddressList } from "@/lib/model/actions/action-list";
import type { BlockedAddress } from "@/lib/model/actions/blocked-address";
import { MINUTE } from "@/lib/model/time/time";
import { BlockBadge, BlockedAddressView } from "./blocked-address-view";

const blockedAddressGrid: GridDefinition<BlockedAddress, typeof blockedAddressList> = {
  title: "Blocked addresses",
  route: listBlockedAddresses,
  facets: ["state", "origin"],
  whenEmpty: {
    title: "No address has been blocked",
    text: "Block one from an incident, or with “New action…” above.",
  },
  oldAfter: 15 * MINUTE,
  columns: {
    address: {
      label: "Address",
      width: 150,
      grows: true,
      sort: "address",
      cell: ({ address }) => <CellText mono>{address}</CellText>,
    },
    state: {
      label: "State",
      width: 124,
      shownFrom: 500,
      cell: ({ state }) => <BlockBadge state={state} />,
    },
    blockedBy: {
      label: "Blocked by",
      width: 190,
      shownFrom: 700,
      cell: ({ blockedBy }) => <CellText quiet>{blockedBy}</CellText>,
    },
    account: {
      label: "Account",
      width: 120,
      cell: ({ account }) => <AccountCell accounts={[account]} />,
    },
    age: {
      label: "For",
      width: 58,
      sort: "-since",
      reversed: true,
      cell: ({ since }) => <Time quiet value={since} as="age" />,
    },
  },
};

export function BlockedAddressesScreen(): ReactNode {
  return (
    <ListScreen
      definition={blockedAddressGrid}
      panel={(record, controls) => <BlockedAddressView record={record} controls={controls} />}
    />
  );
}
