import { Ellipsis, Shield } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AssigneeItems } from "@/components/incidents/assignee-items";
import { sayDisabledReason } from "@/components/incidents/use-incident-change";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useCan } from "@/lib/client/me";
import type { CaseDetail } from "@/lib/model/cases/case";
import type { Case } from "@/lib/model/cases/case-summary";
import { isCutOff } from "@/lib/model/devices/device";
import { CloseCaseDialog } from "./close-case-dialog";
import { AddIncidentsDialog, MergeDialog, TextDialog } from "./edit-dialogs";
import { CaseContainDialog, CaseReleaseDialog, WriteUpDialog } from "./response-dialogs";
import { readOnlyReason, useCaseChanges, type CaseChanges } from "./use-case";

interface DialogProps {
  detail: CaseDetail;
  onClose: () => void;
  onClosed: (() => void) | undefined;
}

const dialogs = {
  contain: CaseContainDialog,
  release: CaseReleaseDialog,
  writeUp: WriteUpDialog,
  close: CloseCaseDialog,
  rename: (props) => <TextDialog of="title" {...props} />,
  ticket: (props) => <TextDialog of="ticket" {...props} />,
  merge: MergeDialog,
  add: AddIncidentsDialog,
} satisfies Record<string, (props: DialogProps) => ReactNode>;
type DialogName = keyof typeof dialogs;

interface CaseActions extends CaseChanges {
  ask: (dialog: DialogName) => void;
  /** To be rendered. */
  dialog: ReactNode;
}

/** What can be done to a case, and the keys for it. A row's dialog waits for its `detail`. */
export function useCaseActions(
  summary: Case,
  detail: CaseDetail | undefined,
  onClosed: (() => void) | undefined,
): CaseActions {
  const changes = useCaseChanges(summary);
  const [asked, ask] = useState<DialogName>();
  const closeDisabledReason = useCan("incidents:triage")
    ? summary.status === "closed" && "It is closed already."
    : readOnlyReason;
  useHotkeys({
    a: changes.take,
    e: () => (closeDisabledReason ? sayDisabledReason(closeDisabledReason) : ask("close")),
    i: useCan("operations:request") ? () => ask("contain") : undefined,
  });
  const Asked = asked && dialogs[asked];
  return {
    ...changes,
    ask,
    dialog: Asked && detail && (
      <Asked detail={detail} onClose={() => ask(undefined)} onClosed={onClosed} />
    ),
  };
}

interface Props {
  detail: CaseDetail;
  onClosed: (() => void) | undefined;
}

export function CaseButtons({ detail, onClosed }: Props): ReactNode {
  const { ask, dialog, assign, take, takeDisabledReason, reopen } = useCaseActions(
    detail,
    detail,
    onClosed,
  );
  const canTriage = useCan("incidents:triage");
  const canRequest = useCan("operations:request");
  const isOpen = detail.status === "open";
  const hasIsolated = detail.devices.some(isCutOff);
  const reached = [...detail.response.devices, ...detail.response.addresses];
  const left = reached.filter(({ state }) => state === "none" || state === "unknown").length;
  const offersContain = canRequest && isOpen && left > 0;
  const item = (name: DialogName, label: string): ReactNode => (
    <MenuItem onSelect={() => ask(name)}>{label}</MenuItem>
  );
  const more = (
    <IconButton label="More actions" className="border bg-raised">
      <Ellipsis />
    </IconButton>
  );
  return (
    <div className="flex flex-wrap gap-2">
      {offersContain && (
        <Button variant="primary" aria-keyshortcuts="i" onClick={() => ask("contain")}>
          <Shield />
          {left < reached.length ? "Contain the rest…" : "Contain…"}
        </Button>
      )}
      {canTriage && isOpen && (
        <>
          {/* A phone has no room for it, and the menu does the same. */}
          <Button
            aria-keyshortcuts="a"
            unavailable={takeDisabledReason}
            className="@max-md:hidden"
            onClick={take}
          >
            Assign to me
          </Button>
          <Button aria-keyshortcuts="e" onClick={() => ask("close")}>
            Close…
          </Button>
        </>
      )}
      {(!canTriage || !isOpen) && <Button onClick={() => ask("writeUp")}>Write-up…</Button>}
      {canTriage && (
        <Menu trigger={more} align="end">
          {canRequest && !offersContain && item("contain", "Contain…")}
          {canRequest && hasIsolated && item("release", "Release devices…")}
          {isOpen ? item("writeUp", "Write-up…") : <MenuItem onSelect={reopen}>Reopen</MenuItem>}
          <MenuSeparator />
          {item("rename", "Rename…")}
          {item("ticket", "Set the ticket…")}
          {isOpen && (
            <>
              {item("add", "Add incidents…")}
              {item("merge", "Merge with another case…")}
              <MenuSeparator />
              <MenuLabel>Assign to</MenuLabel>
              <AssigneeItems incidents={[detail]} current={detail.assignee} onChoose={assign} />
            </>
          )}
        </Menu>
      )}
      {dialog}
    </div>
  );
}
