import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { cancelGrant, getGrant } from "@/lib/api/mfa/grants";
import { useApiMutation } from "@/lib/client/use-api-mutation";
import type { Grant } from "@/lib/model/mfa/grant";
import { messageOf } from "@/lib/model/problem";

export function CancelGrant({ grant: { account, id } }: { grant: Grant }): ReactNode {
  const client = useQueryClient();
  const { send, isBusy } = useApiMutation(cancelGrant, {
    subject: id,
    purpose: "cancel",
    onResponse: () => client.invalidateQueries({ queryKey: [getGrant.path] }),
  });
  const cancel = (): void =>
    void send({ params: { account, id } }).catch((error: unknown) => toast.error(messageOf(error)));
  return (
    <Button unavailable={isBusy && "It is being cancelled."} onClick={cancel}>
      Cancel grant
    </Button>
  );
}
