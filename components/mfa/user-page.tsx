import { hashKey, useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { NotConnected } from "@/components/table/empty-list";
import { AccountChoice } from "@/components/ui/account-choice";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { ValueButtons } from "@/components/ui/findable";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useMe } from "@/lib/client/me";
import { toIso } from "@/lib/model/time/time";
import { useHelpdeskUrl } from "./helpdesk-url";
import { lookUpQuery, type FoundUser, type Subject } from "./look-up";
import { LookUpForm } from "./look-up-form";
import { NoSuchUser } from "./sign-in-status";

type Content = (user: FoundUser) => ReactNode;

function UserCard({ subject, children }: { subject: Subject; children: Content }): ReactNode {
  const hasSeveral = useMe().accounts.length > 1;
  const {
    data: policy,
    dataUpdatedAt,
    error,
    isFetching,
    refetch,
  } = useQuery(lookUpQuery(subject));
  const failure = error && <ReadFailure what="the user" reason={error.message} onRetry={refetch} />;
  if (!policy) return failure ?? <Loading>Looking the user up…</Loading>;
  if (policy.username === null) return <NoSuchUser policy={policy} />;
  const { originIpAddress } = subject.who;
  return (
    <>
      {failure}
      <section aria-label="User" className="rounded-lg border bg-raised">
        <div className="flex items-start gap-2 px-5 py-3.5">
          <div className="min-w-0 flex-1 wrap-anywhere">
            <div className="flex flex-wrap items-center gap-x-2.5">
              <h2 className="text-title font-semibold">
                <Untrusted>{policy.username}</Untrusted>
              </h2>
              <ValueButtons label="user" value={policy.username} />
              {!policy.allowed && <Badge tone="danger">Cannot sign in</Badge>}
              {policy.forgotToken && <Badge tone="warning">Forgot-token mode</Badge>}
            </div>
            <p className="text-muted">
              {policy.email && <Untrusted>{`${policy.email} · `}</Untrusted>}
              {hasSeveral && (
                <>
                  <AccountName id={subject.account} /> ·{" "}
                </>
              )}
              {originIpAddress && `from ${originIpAddress} · `}
              <span className="whitespace-nowrap">
                looked up <Time value={toIso(dataUpdatedAt)} as="ago" />
              </span>
            </p>
          </div>
          <IconButton
            label="Look up again"
            className="-mr-2"
            unavailable={isFetching && "Looking the user up."}
            onClick={() => void refetch()}
          >
            <RefreshCw className={isFetching ? "motion-safe:animate-spin" : undefined} />
          </IconButton>
        </div>
        {children({ ...subject, policy })}
      </section>
    </>
  );
}

interface Props {
  title: string;
  purpose: string;
  children: Content;
}

/** What the tabs share: finding a user, and saying who was found. */
export function UserPage({ title, purpose, children }: Props): ReactNode {
  const { accounts } = useMe();
  const [{ account: chosen, user, address }, setUrl] = useHelpdeskUrl();
  if (accounts.length === 0) return <NotConnected />;

  const hasSeveral = accounts.length > 1;
  const account = accounts.find(({ id }) => (chosen ? id === chosen : !hasSeveral))?.id;
  const who = user && { login: user, originIpAddress: address ?? undefined };
  return (
    <div className="relative h-full overflow-y-auto">
      <div className="max-w-4xl space-y-4 px-5 pt-3.75 pb-10">
        <div>
          <h1 className="text-title font-semibold wrap-anywhere">
            {title}
            {hasSeveral && account && (
              <span className="font-normal text-muted">
                {" in "}
                <AccountName id={account} />
              </span>
            )}
          </h1>
          <p className="text-muted">{purpose}</p>
        </div>
        {account === undefined ? (
          <AccountChoice
            question="Which account is the user in?"
            onChoose={(id) => void setUrl({ account: id })}
          />
        ) : (
          <Fragment key={account}>
            <LookUpForm account={account} />
            {who && (
              <UserCard key={hashKey([who])} subject={{ account, who }}>
                {children}
              </UserCard>
            )}
          </Fragment>
        )}
      </div>
    </div>
  );
}
