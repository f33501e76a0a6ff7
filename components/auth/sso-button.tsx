import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { leaveForSso } from "@/lib/client/session";
import { useHydrated } from "@/lib/client/use-hydrated";

export function SsoButton({
  returnTo,
  isOnlyWay,
}: {
  returnTo: string;
  isOnlyWay: boolean;
}): ReactNode {
  const isHydrated = useHydrated();
  const { mutate, error, isPending } = useMutation({ mutationFn: leaveForSso });
  return (
    <div className={clsx("grid gap-3", !isOnlyWay && "border-b pb-4")}>
      <button
        type="button"
        disabled={!isHydrated}
        aria-disabled={isPending}
        className={clsx(buttonStyle(isOnlyWay ? "primary" : "plain"), "h-9")}
        onClick={() => isPending || mutate(returnTo)}
      >
        Continue with single sign-on
      </button>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </div>
  );
}
