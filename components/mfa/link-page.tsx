"use client";

// This may be the only page that is open to the internet, so it leads nowhere else.
import { useQuery } from "@tanstack/react-query";
import { useId, type ReactNode } from "react";
import { AuthCard } from "@/components/auth/auth-card";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { openGrantLink } from "@/lib/api/mfa/grants";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { useFragment } from "@/lib/client/use-fragment";
import { SECOND } from "@/lib/model/time/time";
import { DeadLink, LinkForm } from "./link-form";
import { askedOnce } from "./look-up";

const opening = <Loading>Checking the link…</Loading>;

function OpenedLink({ token }: { token: string }): ReactNode {
  const { data, dataUpdatedAt, error, refetch } = useQuery({
    ...askedOnce,
    gcTime: 0,
    queryKey: [openGrantLink.path, useId()],
    queryFn: () => call(openGrantLink, { body: { token } }),
  });
  if (data) {
    const endsAt = dataUpdatedAt + data.secondsLeft * SECOND;
    return <LinkForm token={token} link={data} endsAt={endsAt} />;
  }
  if (!error) return opening;
  if ([400, 404, 409].includes(statusOf(error) ?? 0)) return <DeadLink />;
  return <ReadFailure what="this link" reason={error.message} onRetry={refetch} />;
}

export function LinkPage(): ReactNode {
  const token = useFragment();
  return (
    <AuthCard title="Sign in without your phone">
      <div className="space-y-4 text-lead">
        {token === null ? opening : token ? <OpenedLink key={token} token={token} /> : <DeadLink />}
      </div>
    </AuthCard>
  );
}
