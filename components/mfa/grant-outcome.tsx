import type { ReactNode } from "react";
import { ConsoleLink } from "@/components/ui/console-link";
import { Outcome } from "@/components/ui/outcome";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { grantStateLabels, type Grant } from "@/lib/model/mfa/grant";
import { endedOnlyThere, useHasRunOut } from "./grant-facts";

/** How a grant that is no longer open has ended. */
export function GrantOutcome({ grant }: { grant: Grant }): ReactNode {
  const { state, username, note } = grant;
  const hasRunOut = useHasRunOut(grant);
  const until = <Time value={grant.until} as="exact" />;
  const title = grantStateLabels[state];
  const why = note && (
    <p>
      <Untrusted>{note}</Untrusted>
    </p>
  );
  if (hasRunOut) {
    return (
      <Outcome tone="neutral" title={title}>
        Its time ran out on {until}.
      </Outcome>
    );
  }
  if (state === "granted") {
    return (
      <Outcome tone="accent" title={title}>
        <Untrusted>{username}</Untrusted> can sign in with their password alone until {until}.{" "}
        <VendorText>{endedOnlyThere}</VendorText> <ConsoleLink account={grant.account} />
      </Outcome>
    );
  }
  if (state === "unknown") {
    return (
      <Outcome tone="warning" title={title}>
        {why}
        <p>Look the user up again to find out. If it was, it lasts until {until}.</p>
      </Outcome>
    );
  }
  return (
    <Outcome tone={state === "failed" ? "danger" : "neutral"} title={title}>
      {why}
      <p>No access was granted.</p>
    </Outcome>
  );
}
