import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { BareButton } from "@/components/ui/bare-button";
import { buttonStyle } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { leaveForSso } from "@/lib/client/session";

export function SsoButton({
  returnTo,
  isOnlyWay,
}: {
  returnTo: string;
  isOnlyWay: boolean;
}): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: leaveForSso });
  return (
    <div className={clsx("grid gap-3", !isOnlyWay && "border-b pb-4")}>
      <BareButton
        aria-disabled={isPending}
        className={clsx(buttonStyle(isOnlyWay ? "primary" : "plain"), "h-9")}
        onClick={() => isPending || mutate(returnTo)}
      >
        Continue with single sign-on
      </BareButton>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </div>
  );
}
