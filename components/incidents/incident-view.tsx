import { ChevronDown, CloudOff, SearchX, Shield } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { useContaining } from "@/components/containment/use-containing";
import { AccountMention } from "@/components/ui/account-name";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { EmptyState, Loading } from "@/components/ui/empty-state";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { SeverityBadge } from "@/components/ui/severity-badge";
import { Time } from "@/components/ui/time";
import { Untrusted } from "@/components/ui/untrusted";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { ServerMessage } from "@/components/ui/vendor-text";
import {
  incidentStatus,
  statusLabelOf,
  statusLabels,
  type Incident,
  type IncidentDetail,
} from "@/lib/model/incidents/incident";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { counted, humanize } from "@/lib/model/text/words";
import { CommentBox } from "./comment-box";
import { ClockLines } from "./due";
import { triageTitle } from "./triage";
import { useAssignment } from "./use-assignment";
import { useClosing } from "./use-closing";
import { useIncident, type IncidentReading } from "./use-incident";
import { useIncidentChange } from "./use-incident-change";

const IncidentBody = deferred(async () => (await import("./incident-body")).IncidentBody);
const IncidentMenu = deferred(async () => (await import("./incident-menu")).IncidentMenu);

function Headline({ incident }: { incident: Incident }): ReactNode {
  const { summary, timestamp, occurrences, remediated, assignee, disposition } = incident;
  return (
    <div className="space-y-1">
      <h2 className="line-clamp-3 text-title font-semibold wrap-anywhere">
        <Untrusted>{summary}</Untrusted>
      </h2>
      <p className="text-muted">
        <Time value={timestamp} as="exact" />
        {occurrences !== null && ` · ${counted(occurrences, "occurrence")}`}
        {" · "}
        <span className="whitespace-nowrap">
          {remediated === null
            ? "remediation unknown"
            : remediated
              ? "remediated"
              : "not remediated"}
        </span>
      </p>
      <p className="flex items-center gap-2 text-muted">
        <span className="truncate">
          <Untrusted>{triageTitle({ assignee })}</Untrusted>
        </span>
        {disposition && (
          <Badge tone="neutral">{triageTitle({ status: "closed", disposition })}</Badge>
        )}
      </p>
      <ClockLines incident={incident} />
    </div>
  );
}

function Unread({ failure, isGone, isReading, readAgain }: IncidentReading): ReactNode {
  if (isReading) {
    return (
      <div className="px-5 py-3">
        <Loading>Loading the incident…</Loading>
      </div>
    );
  }
  return isGone ? (
    <EmptyState icon={SearchX} title="There is no such incident">
      It may have been deleted, or belong to an account that you cannot see.
    </EmptyState>
  ) : (
    <EmptyState
      icon={CloudOff}
      title="Could not load the incident"
      action={<Button onClick={readAgain}>Try again</Button>}
    >
      {failure}
    </EmptyState>
  );
}

const choices = incidentStatus.options.map((value) => ({ value, label: statusLabels[value] }));

interface TriageControlsProps {
  incident: IncidentDetail;
  onClosed: (() => void) | undefined;
}

function TriageControls({ incident, onClosed }: TriageControlsProps): ReactNode {
  const { disabledReason, change } = useIncidentChange(incident, "status");
  const closing = useClosing(incident, onClosed);
  const containing = useContaining(incident);
  const { takeDisabledReason, take } = useAssignment(incident);
  useHotkeys({ a: take, e: closing.ask, i: containing.ask });
  const trigger = (
    <Button unavailable={disabledReason}>
      <span className="sr-only">Status:</span>
      <span className="max-w-32 truncate">
        <ServerMessage>{statusLabelOf(incident)}</ServerMessage>
      </span>
      <ChevronDown className="opacity-70" />
    </Button>
  );
  return (
    <>
      {containing.ask && (
        <Button
          variant={incident.status === "closed" ? "plain" : "primary"}
          aria-keyshortcuts="i"
          onClick={containing.ask}
        >
          <Shield />
          Contain…
        </Button>
      )}
      <Menu trigger={trigger} disabled={Boolean(disabledReason)}>
        <MenuChoices
          choices={choices}
          chosen={incident.status}
          onChoose={(status) => (status === "closed" ? closing.ask() : change({ status }))}
        />
      </Menu>
      {/* A phone has no room for it, and the menu does the same. */}
      <Button
        aria-keyshortcuts="a"
        unavailable={takeDisabledReason}
        className="max-sm:hidden"
        onClick={take}
      >
        Assign to me
        <KeyHint>a</KeyHint>
      </Button>
      <Button aria-keyshortcuts="e" unavailable={closing.disabledReason} onClick={closing.ask}>
        Close
        <KeyHint>e</KeyHint>
      </Button>
      {containing.dialog}
      {closing.dialog}
    </>
  );
}

interface Props {
  record: RecordKey;
  /** The close control and, in a list, the controls that step to the next incident. */
  controls: ReactNode;
  onClosed?: () => void;
  /** If given, the comment box takes the focus, and then calls this. */
  commentRequest?: () => void;
}

/** An incident, in the side panel or on a page of its own. */
export function IncidentView({ record, controls, onClosed, commentRequest }: Props): ReactNode {
  const reading = useIncident(record);
  const { incident } = reading;
  return (
    <div className="flex h-full flex-col">
      <div className="flex items-center gap-2 px-5 pt-2.5 pb-1">
        {incident && <SeverityBadge incident={incident} />}
        <p className="flex-1 truncate text-muted">
          <AccountMention id={record.account} after={incident?.category ? " · " : ""} />
          {incident?.category && <Untrusted>{humanize(incident.category)}</Untrusted>}
        </p>
        {controls}
      </div>
      {incident ? (
        <Fragment key={keyOf(record)}>
          <div className="space-y-2.5 border-b px-5 pb-3.5">
            <Headline incident={incident} />
            <div className="flex flex-wrap gap-1.5">
              <TriageControls incident={incident} onClosed={onClosed} />
              <IncidentMenu incident={incident} reading={reading} />
            </div>
          </div>
          <IncidentBody incident={incident} reading={reading} />
          <CommentBox incident={incident} focusRequest={commentRequest} />
        </Fragment>
      ) : (
        <Unread {...reading} />
      )}
    </div>
  );
}
