"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { accountColumn, ageColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { AccountName } from "@/components/ui/account-name";
import { buttonStyle } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { ConsoleLink } from "@/components/ui/console-link";
import { Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { NameFact } from "@/components/ui/text-fact";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { listGrants } from "@/lib/api/mfa/grants";
import { useMe } from "@/lib/client/me";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { identityCheckLabels, openStates, type Grant, type grantList } from "@/lib/model/mfa/grant";
import { CancelGrant } from "./cancel-grant";
import { endedOnlyThere, GrantBadge, GrantFacts } from "./grant-facts";
import { GrantOutcome } from "./grant-outcome";
import { grantPath, helpdeskPath } from "./helpdesk-url";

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
    account: { ...accountColumn, shownFrom: 1_020 },
    until: {
      label: "Until",
      width: 130,
      shownFrom: 470,
      cell: ({ until }) => <Time value={until} as="brief" />,
    },
    age: { ...ageColumn("timestamp"), width: 62, shownFrom: 640 },
  },
};

function Sections({ grant }: { grant: Grant }): ReactNode {
  const { account, username, state, by } = grant;
  const isOwn = useMe().email === by;
  const isOpen = openStates.includes(state);
  return (
    <>
      <RecordHeading title={<Untrusted>{username}</Untrusted>}>
        {!isOpen && state !== "sending" && <GrantOutcome grant={grant} />}
        <div className="flex flex-wrap gap-2">
          {isOpen && isOwn && (
            <Link href={grantPath(grant)} prefetch={false} className={buttonStyle("primary")}>
              Resume
            </Link>
          )}
          {isOpen && <CancelGrant grant={grant} />}
          <Link
            href={helpdeskPath("lookUp", { account, user: username })}
            prefetch={false}
            className={buttonStyle()}
          >
            Look up the user
          </Link>
        </div>
      </RecordHeading>
      <Section title="Whom it is for">
        <Facts>
          <NameFact label="User">{username}</NameFact>
          <NameFact label="Email">{grant.email}</NameFact>
        </Facts>
      </Section>
      <Section title="Request">
        <GrantFacts grant={grant} />
      </Section>
    </>
  );
}

const absence = {
  title: "There is no such grant",
  reason: "The link may be incomplete, or for an account that you cannot see.",
};

function GrantView({ record, controls }: { record: RecordKey; controls: ReactNode }): ReactNode {
  const hasSeveral = useMe().accounts.length > 1;
  return (
    <RecordFrame
      {...useListItem(listGrants, record)}
      noun="grant"
      absence={absence}
      caption={(grant) => (
        <>
          <GrantBadge grant={grant} />
          <span className="truncate">{hasSeveral && <AccountName id={grant.account} />}</span>
        </>
      )}
      controls={controls}
    >
      {(grant) => <Sections grant={grant} />}
    </RecordFrame>
  );
}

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
        <VendorText>{endedOnlyThere}</VendorText> Parapet does not learn of that, or of grants that
        are made elsewhere. <ConsoleLink />
      </p>
    </div>
  );
}
