import { hashKey, useQuery, useQueryClient } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { Fragment, useEffect, useEffectEvent, useState, type ReactNode } from "react";
import type { z } from "zod";
import { NotConnected } from "@/components/table/empty-list";
import { AccountChoice } from "@/components/ui/account-choice";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { ValueButtons } from "@/components/ui/findable";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { ReadFailure } from "@/components/ui/read-failure";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useForm } from "@/components/ui/use-form";
import { lookUpUser } from "@/lib/api/mfa/mfa";
import { useMe } from "@/lib/client/me";
import type { MfaPolicy } from "@/lib/model/mfa/policy";
import { toIso } from "@/lib/model/time/time";
import { DemoUsers } from "./demo-links";
import { useHelpdeskUrl } from "./helpdesk-url";
import { lookUp, lookUpQuery, type FoundUser, type Subject } from "./look-up";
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

function LookUpForm({ account }: { account: string }): ReactNode {
  const client = useQueryClient();
  const [url, setUrl] = useHelpdeskUrl();
  const [miss, setMiss] = useState<MfaPolicy | null>(null);
  const form = useForm({
    schema: lookUpUser.body,
    defaultValues: { login: url.user ?? "", originIpAddress: url.address ?? "" },
    toInput: ({ login, originIpAddress }) => ({
      login,
      originIpAddress: originIpAddress.trim() || undefined,
    }),
    onSubmit: find,
  });

  // Back and Forward change the user too.
  const follow = useEffectEvent(form.setValues);
  useEffect(() => {
    if (url.user) follow({ login: url.user, originIpAddress: url.address ?? "" });
  }, [url.user, url.address]);

  async function find(who: z.output<typeof lookUpUser.body>): Promise<void> {
    setMiss(null);
    const policy = await lookUp({ account, who });
    const user = policy.username;
    if (user === null) setMiss(policy);
    else
      client.setQueryData(lookUpQuery({ account, who: { ...who, login: user } }).queryKey, policy);
    const grant = user === url.user ? url.grant : null;
    await setUrl({ user, address: who.originIpAddress ?? null, grant });
  }

  return (
    <>
      <Form form={form} label="Look up a user">
        <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2 sm:grid-cols-[minmax(0,1fr)_13rem_auto]">
          <div className="max-sm:col-span-2">
            <TextField
              label="User"
              placeholder="Name, DOMAIN\name or e-mail address"
              autoFocus={!url.user}
              autoCapitalize="none"
              spellCheck={false}
              {...form.field("login", "The user")}
            />
          </div>
          <TextField
            label="Their IPv4 address (optional)"
            placeholder="For a location policy"
            spellCheck={false}
            {...form.field("originIpAddress", "The address")}
          />
          <SubmitButton form={form} className="mt-6 h-8">
            Look up
          </SubmitButton>
        </div>
      </Form>
      {!url.user && miss && <NoSuchUser policy={miss} />}
      <DemoUsers
        key={url.user}
        isOpen={!url.user}
        account={account}
        onChoose={(login) => {
          form.setValues({ login });
          void form.submit();
        }}
      />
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
