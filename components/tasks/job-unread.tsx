import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState, Loading } from "@/components/ui/empty-state";

interface Props {
  what: "devices" | "results";
  error: Error | null;
  onRetry: () => unknown;
}

/** Placeholder for a job's table until it has been read. */
export function JobUnread({ what, error, onRetry }: Props): ReactNode {
  if (!error) {
    return (
      <div className="flex justify-center py-20">
        <Loading>{`Loading the ${what}…`}</Loading>
      </div>
    );
  }
  const action = <Button onClick={() => void onRetry()}>Try again</Button>;
  return (
    <EmptyState icon={CloudOff} title={`Could not load the ${what}`} action={action}>
      {error.message}
    </EmptyState>
  );
}
