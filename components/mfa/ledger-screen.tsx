"use client";

import type { ReactNode } from "react";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountName } from "@/components/ui/account-name";
import { CellText } from "@/components/ui/cell-text";
import { ConsoleLink } from "@/components/ui/console-link";
import { Time } from "@/components/ui/time";
import { listGrants } from "@/lib/api/mfa/grants";
import { identityCheckLabels, type Grant, type grantList } from "@/lib/model/mfa/grant";
import { endedOnlyThere, GrantBadge } from "./grant-facts";
import { GrantView } from "./grant-view";

const grantGrid: GridDefinition<Grant, typeof grantList> = {
  title: "Ledger",
  route: listGrants,
  facets: ["state", "user", "by", "check"],
  quickFilters: [{ label: "In force", field: "active", value: "yes" }],
  oldAfter: Infinity,
  whenEmpty: {
    title: "No forgot-token access has been granted",
    text: "Each grant started on the Forgot token tab is listed here.",
  },
  columns: {
    user: {
      label: "User",
      width: 120,
      grows: true,
      sort: "username",
      cell: ({ username }) => <CellText>{username}</CellText>,
    },
    state: {
      label: "State",
      width: 180,
      cell: (grant) => <GrantBadge grant={grant} />,
    },
    reason: {
      label: "Reason",
      width: 200,
      shownFrom: 720,
      cell: ({ reason }) => <CellText>{reason}</CellText>,
    },
    check: {
      label: "Identity check",
      width: 220,
      shownFrom: 1_300,
      cell: ({ identityCheck }) => <CellText quiet>{identityCheckLabels[identityCheck]}</CellText>,
    },
    by: {
      label: "Granted by",
      width: 180,
      sort: "by",
      shownFrom: 900,
      cell: ({ by }) => <CellText quiet>{by}</CellText>,
    },
    account: {
      label: "Account",
      width: 120,
      shownFrom: 1_020,
      cell: ({ account }) => (
        <span className="text-muted">
          <AccountName id={account} />
        </span>
      ),
    },
    until: {
      label: "Until",
      width: 130,
      shownFrom: 470,
      cell: ({ until }) => <Time value={until} as="brief" />,
    },
    age: {
      label: "Age",
      width: 62,
      sort: "-timestamp",
      reversed: true,
      shownFrom: 640,
      cell: ({ timestamp }) => <Time quiet value={timestamp} as="age" />,
    },
  },
};

export function LedgerScreen(): ReactNode {
  return (
    <div className="flex h-full flex-col">
      <div className="min-h-0 flex-1">
        <ListScreen
          definition={grantGrid}
          panel={(record, controls) => <GrantView record={record} controls={controls} />}
        />
      </div>
      <p className="border-t px-5 py-2 text-muted">
        {endedOnlyThere} Parapet does not learn of that, or of grants that are made elsewhere.{" "}
        <ConsoleLink />
      </p>
    </div>
  );
}
