import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
import { forgotTokenWords, type ForgotToken } from "@/lib/model/investigation/incident-context";

export function ForgotTokenBadge({ access }: { access: ForgotToken }): ReactNode {
  return (
    <Badge tone={access.inForce ? "warning" : "caution"}>
      {forgotTokenWords(access)} <Time value={access.until} as="brief" />
    </Badge>
  );
}
