import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { startSync } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { reveal } from "@/lib/model/text/hidden-characters";
import type { AccountStatus, DataState } from "./account-status";
import { KindsTable } from "./kinds-table";

const looks: Record<DataState, { tone: Tone; label: string }> = {
  failing: { tone: "danger", label: "Failing" },
  behind: { tone: "caution", label: "Behind" },
  current: { tone: "neutral", label: "Up to date" },
};

interface Props {
  status: AccountStatus & { name: string };
  startsOpen: boolean;
}

export function AccountStatusRow({ status, startsOpen }: Props): ReactNode {
  const { id, name, state, kinds, oldest, problem } = status;
  const [isOpen, setOpen] = useState(startsOpen);
  const read = useMutation({
    mutationFn: () => call(startSync, { query: { account: id } }),
    onSuccess: () => toast(`Reading ${reveal(name)} now`),
    onError: ({ message }) =>
      toast.error(`Could not start to read ${reveal(name)}`, { description: message }),
  });
  return (
    <li aria-label={reveal(name)} className="px-3.5">
      <div className="flex min-h-9 items-center gap-3">
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex h-8 min-w-0 items-center gap-1.5 text-left font-medium max-md:flex-1 md:w-56"
          onClick={() => setOpen(!isOpen)}
        >
          <ChevronRight className={clsx("text-muted", isOpen && "rotate-90")} />
          <span className="truncate">
            <Untrusted>{name}</Untrusted>
          </span>
        </button>
        <span className="w-20 shrink-0">
          <Badge tone={looks[state].tone}>{looks[state].label}</Badge>
        </span>
        <span className="min-w-0 flex-1 truncate text-muted max-md:hidden">
          {problem === undefined ? (
            <>
              Oldest data: <Time value={oldest} as="age" />
            </>
          ) : (
            <Untrusted>{problem}</Untrusted>
          )}
        </span>
        <Button
          className="h-7!"
          unavailable={read.isPending && "Waiting for Parapet's answer."}
          onClick={() => read.mutate()}
        >
          Read now
        </Button>
      </div>
      {isOpen && (
        <div className="pb-2 sm:pl-5">
          <KindsTable kinds={kinds} />
        </div>
      )}
    </li>
  );
}
