import { CloudOff, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { useRevisionPoll } from "@/lib/client/revisions";

export function DemoBanner(): ReactNode {
  return (
    <p className="flex items-center justify-center gap-1.5 border-b bg-accent-soft py-1 text-small text-accent">
      <FlaskConical />
      <strong className="font-semibold">Simulated data</strong>
      <span>· nothing here reaches a real device</span>
    </p>
  );
}

/** Runs the poll that keeps every page up to date, and shows a banner when it fails. */
export function ConnectionBanner(): ReactNode {
  const error = useRevisionPoll();
  if (!error) return null;
  return (
    <footer className="border-t bg-danger-soft px-4 py-2 font-medium text-danger">
      <p role="alert" className="flex items-center justify-center gap-2">
        <CloudOff />
        {error.message} What you see may be out of date.
      </p>
    </footer>
  );
}
