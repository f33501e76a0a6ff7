import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useFreshRetry } from "@/components/ui/crash-boundary";
import { PageFailure, type ThrownError } from "./failure-pages";

/** In place of a page, inside the shell. */
export function PageError({ error, retry }: { error: ThrownError; retry: () => void }): ReactNode {
  const actions = (
    <div className="flex gap-2">
      <Button onClick={useFreshRetry(retry)}>Try again</Button>
      <Button onClick={() => location.reload()}>Reload the page</Button>
    </div>
  );
  return <PageFailure error={error} action={actions} />;
}
