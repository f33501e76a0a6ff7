import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import { ReadFailure } from "@/components/ui/read-failure";
import { Step, Steps } from "@/components/ui/steps";
import { checkGrant } from "@/lib/api/mfa/grants";
import { call } from "@/lib/client/call";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { grantSteps } from "./grant-facts";
import { GrantForm } from "./grant-form";
import { askedOnce, type FoundUser } from "./look-up";

export function GrantRequest({ user }: { user: FoundUser }): ReactNode {
  const client = useQueryClient();
  const args = { params: { account: user.account }, body: { login: user.who.login } };
  const queryKey = queryKeyOf(checkGrant, args);
  const { data, error, refetch } = useQuery({
    ...askedOnce,
    gcTime: 0,
    queryKey,
    queryFn: () => call(checkGrant, args),
  });
  return (
    <Steps label="Steps of the grant">
      <Step state="current" title={grantSteps.request}>
        {error && (
          <ReadFailure what="the checks on this user" reason={error.message} onRetry={refetch} />
        )}
        {!data && !error && <Loading>Checking incidents, devices and earlier grants…</Loading>}
        {data && (
          <GrantForm
            user={user}
            warnings={data.warnings}
            isCallerVerified={data.callerVerified}
            onWarnings={(warnings) => client.setQueryData(queryKey, { ...data, warnings })}
          />
        )}
      </Step>
      <Step state="ahead" title={grantSteps.code} />
      <Step state="ahead" title={grantSteps.password} />
    </Steps>
  );
}
