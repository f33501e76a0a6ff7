import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { Step, Steps } from "@/components/ui/steps";
import { TimeLeft } from "@/components/ui/time-left";
import { Untrusted } from "@/components/ui/untrusted";
import { getGrant } from "@/lib/api/mfa/grants";
import type { ResponseOf } from "@/lib/api/route";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { grantList, openStates } from "@/lib/model/mfa/grant";
import { CancelGrant } from "./cancel-grant";
import { GrantBadge, GrantFacts, grantSteps } from "./grant-facts";
import { GrantOutcome } from "./grant-outcome";
import { useHelpdeskUrl } from "./helpdesk-url";
import { lookUpsKey } from "./look-up";
import { OpenGrantSteps } from "./open-grant-steps";

type StoredGrant = ResponseOf<typeof getGrant>;

/** A grant is `sending` for a moment at each try, and its form must stay mounted. */
function useSteady(grant: StoredGrant | undefined): StoredGrant | undefined {
  const [steady, setSteady] = useState<StoredGrant>();
  if (grant !== steady && grant?.state !== "sending") setSteady(grant);
  return steady;
}

export function GrantProgress(params: { account: string; id: string }): ReactNode {
  const client = useQueryClient();
  const { email } = useMe();
  const [, setUrl] = useHelpdeskUrl();
  const { data, error, refetch } = useApiQuery(
    getGrant,
    { params },
    { follows: grantList.name, gcTime: 0 },
  );
  const grant = useSteady(data);

  // The next tab must not show the user as they were before the grant.
  const until = grant?.until;
  useEffect(() => {
    if (until) void client.invalidateQueries({ queryKey: lookUpsKey, refetchType: "none" });
  }, [client, until]);

  const failure = error && (
    <ReadFailure what="the grant" reason={error.message} onRetry={refetch} />
  );
  const another = <Button onClick={() => void setUrl({ grant: null })}>Begin another grant</Button>;
  if (!grant) {
    return failure ? (
      <>
        {failure}
        {another}
      </>
    ) : (
      <Loading>Loading the grant…</Loading>
    );
  }

  const isOpen = openStates.includes(grant.state);
  return (
    <div className="space-y-4">
      {failure}
      <Steps label="Steps of the grant">
        <Step state="done" title={grantSteps.request}>
          <GrantFacts grant={grant} />
        </Step>
        {isOpen && grant.by === email && <OpenGrantSteps grant={grant} onChange={refetch} />}
        {isOpen && grant.by !== email && (
          <Step state="waiting" title={grantSteps.password}>
            <p className="text-muted">
              Only <Untrusted>{grant.by}</Untrusted>, who checked their identity, can go on with it.
            </p>
          </Step>
        )}
        {grant.state === "granted" && (
          <>
            <Step state="done" title={grantSteps.code} />
            <Step state="done" title={grantSteps.password} />
          </>
        )}
      </Steps>
      {isOpen ? (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
          <CancelGrant grant={grant} />
          <GrantBadge grant={grant} />
          {grant.deadline && <TimeLeft until={Date.parse(grant.deadline)} />}
        </div>
      ) : (
        <>
          <GrantOutcome grant={grant} />
          {another}
        </>
      )}
    </div>
  );
}
