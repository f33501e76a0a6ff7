import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { ValueButtons } from "@/components/ui/findable";
import { LongText } from "@/components/ui/long-text";
import { TextLink } from "@/components/ui/text-link";
import { Untrusted } from "@/components/ui/untrusted";
import { VendorText } from "@/components/ui/vendor-text";
import { outcomesByConcern } from "@/lib/client/operation-status";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { keyOf } from "@/lib/model/lists/list";
import {
  isOnDevices,
  outcomeWords,
  type Operation,
  type OperationTarget,
  type Outcome,
} from "@/lib/model/operations/operation";
import { formatCount } from "@/lib/model/text/words";
import { viewOf } from "./spec-summary";
import { outcomeTones } from "./status-badge";

const pageSize = 50;

function Target({
  target,
  operation,
}: {
  target: OperationTarget;
  operation: Operation;
}): ReactNode {
  const withVendor = useVendorName();
  const { label, meaning } = outcomeWords[target.outcome];
  const path = viewOf(operation).targetPath?.(target);
  const name = <Untrusted>{target.label}</Untrusted>;
  return (
    <li className="py-2">
      <div className="flex items-start gap-2">
        <span className="flex min-w-0 flex-1 items-start gap-1">
          <span className="line-clamp-2 min-w-0 wrap-anywhere">
            {path ? <TextLink href={path}>{name}</TextLink> : name}
          </span>
          {isOnDevices(operation) && <ValueButtons label="host name" value={target.label} />}
        </span>
        {operation.accounts.length > 1 && (
          <span className="max-w-1/2 truncate text-muted">
            <AccountName id={target.account} />
          </span>
        )}
        <Badge tone={outcomeTones[target.outcome]}>{label}</Badge>
      </div>
      <p className="text-muted empty:hidden">
        {(operation.targetCount === 1 || target.outcome === "unknown") &&
          `${withVendor(meaning, [target.account])} `}
        {target.detail && <LongText>{withVendor(target.detail, [target.account])}</LongText>}
        {target.unchangedAt !== null && " A later read showed it unchanged."}
      </p>
    </li>
  );
}

/** A long list opens on what went wrong, which might otherwise be on its last page. */
function openingFilter({ counts, targetCount }: Operation): Outcome | null {
  if (targetCount <= pageSize) return null;
  return counts.failed > 0 ? "failed" : counts.unknown > 0 ? "unknown" : null;
}

export function TargetList({ operation }: { operation: Operation }): ReactNode {
  const { counts, targets, targetCount } = operation;
  const [filter, setFilter] = useState(() => openingFilter(operation));
  const [wantedPage, setPage] = useState(0);
  const matching = targets.filter(({ outcome }) => filter === null || outcome === filter);
  const lastPage = Math.max(0, Math.ceil(matching.length / pageSize) - 1);
  const page = Math.min(wantedPage, lastPage);
  const start = page * pageSize;
  const shown = matching.slice(start, start + pageSize);
  const filters = [null, ...outcomesByConcern.filter((one) => counts[one] > 0 || one === filter)];

  return (
    <>
      {targetCount > 1 && (
        <div role="group" aria-label="Outcome" className="flex flex-wrap gap-1.5">
          {filters.map((outcome) => (
            <Button
              key={outcome ?? "all"}
              variant={outcome === filter ? "active" : "plain"}
              aria-pressed={outcome === filter}
              onClick={() => {
                setFilter(outcome);
                setPage(0);
              }}
            >
              {outcome ? outcomeWords[outcome].label : "All"}{" "}
              <span className="font-normal">
                {formatCount(outcome ? counts[outcome] : targetCount)}
              </span>
            </Button>
          ))}
        </div>
      )}
      {filter && (
        <p className="text-muted">
          <VendorText>{outcomeWords[filter].meaning}</VendorText>
        </p>
      )}
      {lastPage > 0 && (
        <div className="-mr-2 flex items-center text-muted">
          <span className="flex-1">
            {formatCount(start + 1)}–{formatCount(start + shown.length)} of{" "}
            {formatCount(matching.length)}
          </span>
          <IconButton
            label="Previous targets"
            unavailable={page === 0 && "These are the first."}
            onClick={() => setPage(page - 1)}
          >
            <ChevronLeft />
          </IconButton>
          <IconButton
            label="Next targets"
            unavailable={page === lastPage && "These are the last."}
            onClick={() => setPage(page + 1)}
          >
            <ChevronRight />
          </IconButton>
        </div>
      )}
      <ul aria-label="Targets" className="divide-y">
        {shown.map((target) => (
          <Target key={keyOf(target)} target={target} operation={operation} />
        ))}
      </ul>
    </>
  );
}
