import Link from "next/link";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { buttonStyle } from "@/components/ui/button";
import { Facts, Section } from "@/components/ui/facts";
import { RecordFrame, RecordHeading } from "@/components/ui/record-frame";
import { NameFact } from "@/components/ui/text-fact";
import { Untrusted } from "@/components/ui/untrusted";
import { listGrants } from "@/lib/api/mfa/grants";
import { useMe } from "@/lib/client/me";
import { useListItem } from "@/lib/client/use-list-item";
import type { RecordKey } from "@/lib/model/lists/list";
import { openStates, type Grant } from "@/lib/model/mfa/grant";
import { CancelGrant } from "./cancel-grant";
import { GrantBadge, GrantFacts } from "./grant-facts";
import { GrantOutcome } from "./grant-outcome";
import { grantPath, helpdeskPath } from "./helpdesk-url";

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

export function GrantView({
  record,
  controls,
}: {
  record: RecordKey;
  controls: ReactNode;
}): ReactNode {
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
