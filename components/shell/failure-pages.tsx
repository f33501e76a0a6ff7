// Every page carries its own copy of whatever these import, so they use neither `Button` nor `Link`.
import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";

/** One that happened on the server has a digest, and no message. */
export type ThrownError = Error & { digest?: string };

export function PageFailure({
  error,
  action,
}: {
  error: ThrownError;
  action: ReactNode;
}): ReactNode {
  return (
    <EmptyState icon={CloudOff} heading="h1" title="This page could not be shown" action={action}>
      Your unsent comments are kept.{" "}
      {error.digest ? (
        <>
          If it happens again, an admin can run <code>parapet doctor</code> and look for{" "}
          {error.digest} in the log.
        </>
      ) : (
        <>
          If it happens again, pass this on to an admin:
          <code className="mt-1 line-clamp-3 text-small">{error.message}</code>
        </>
      )}
    </EmptyState>
  );
}

/** In place of the shell itself, or of a page that has none. */
export function ErrorPage({ error }: { error: ThrownError }): ReactNode {
  const action = (
    <button
      type="button"
      className="inline-flex h-7.5 items-center field px-2.5 font-medium"
      onClick={() => location.reload()}
    >
      Try again
    </button>
  );
  return (
    <main>
      <PageFailure error={error} action={action} />
    </main>
  );
}
