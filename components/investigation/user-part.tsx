import { User } from "lucide-react";
import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/facts";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import {
  contextNotes,
  countedLists,
  type UserContext,
} from "@/lib/model/investigation/incident-context";
import { searchPath } from "@/lib/model/record-paths";
import { ForgotTokenBadge } from "./forgot-token-badge";
import { Part, ReadAt } from "./part";
import { incidentLine, RecordLines } from "./record-lines";
import { TallyLink } from "./tally-link";

interface Props {
  account: string;
  of: UserContext;
}

function Access({ account, of: { forgotToken } }: Props): ReactNode {
  if (!forgotToken) {
    return (
      <span className="text-muted">
        {contextNotes.noGrant}. {contextNotes.ledgerOnly}
      </span>
    );
  }
  const { ledger } = forgotToken;
  return (
    <div className="min-w-0">
      <ForgotTokenBadge access={forgotToken} />
      <p className="text-muted">
        {ledger ? (
          <>
            Granted by <Untrusted>{ledger.by}</Untrusted>, says{" "}
            <TextLink href={searchPath("/helpdesk/ledger", ledger.q, account)}>
              Parapet’s ledger
            </TextLink>
            .
          </>
        ) : (
          "From Parapet’s ledger. Your role may not see who granted it, or why."
        )}
      </p>
    </div>
  );
}

export function UserPart({ account, of }: Props): ReactNode {
  const { name, otherIncidents } = of;
  return (
    <Part icon={User} title={name} kind="user" restsOn={[otherIncidents]}>
      <Facts>
        <Fact label="Forgot token">
          <Access account={account} of={of} />
        </Fact>
        <Fact label="Named in">
          <TallyLink tally={otherIncidents} of={countedLists.otherIncidents} />
          <ReadAt of={otherIncidents} />
        </Fact>
      </Facts>
      <RecordLines
        label="The user’s latest incidents"
        home={account}
        lines={otherIncidents.items.map(incidentLine)}
      />
    </Part>
  );
}
