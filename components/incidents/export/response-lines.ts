// What was done about an incident: each action with its outcome, and the timeline.
import type { TimelineEntry } from "@/components/incidents/timeline-items";
import {
  changeSentence,
  commentSentence,
  type Sentence,
} from "@/components/incidents/timeline-words";
import { authorLabel } from "@/components/ui/author";
import {
  outcomeLabel,
  displayStatusLabels,
  displayStatusOf,
  tallyOf,
} from "@/lib/client/operation-status";
import {
  actionStatusLabels,
  commandLabel,
  parameterText,
  type Action,
} from "@/lib/model/actions/action";
import { dispositionLabels, type IncidentComment } from "@/lib/model/incidents/incident";
import { noOutcomes, outcomeWords, type Operation } from "@/lib/model/operations/operation";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import { specTitle } from "@/lib/model/operations/operation-titles";
import { operationPath } from "@/lib/model/record-paths";
import { BY_RULE } from "@/lib/model/rules/rule-ref";
import { formatCount, labelOf } from "@/lib/model/text/words";
import {
  code,
  dotted,
  fact,
  line,
  timeIn,
  type Line,
  type Setting,
  type Span,
} from "@/lib/model/reports/report";

function actionHeadline({ command, atSource, parameters, status }: Action): Span[] {
  const tense = atSource && status === "performed" ? "done" : "imperative";
  return dotted(
    commandLabel(command, tense) + (atSource ? " at the source" : ""),
    code(parameterText(parameters)),
    labelOf(actionStatusLabels, status),
  );
}

function operationHeadline(operation: Operation): Span[] {
  const title = operation.kind === "contain" ? "Containment" : operation.title;
  return dotted(title, displayStatusLabels[displayStatusOf(operation)]);
}

function spansAccounts({ accounts }: Operation): boolean {
  return accounts.length > 1;
}

/** A rule's name may mention another customer, so an export never gives it. */
function authorSpan(by: string): Span {
  return by === BY_RULE ? authorLabel(by) : { code: by };
}

function requestLines({ origin }: Setting, operation: Operation): Line[] {
  const { id, requestedBy, approvedBy, endedBy } = operation;
  // What people wrote about several accounts may name any of them.
  const { reason, note } = spansAccounts(operation) ? { reason: null, note: null } : operation;
  return [
    ...fact("Requested by", authorSpan(requestedBy), {
      link: origin + operationPath(id),
      text: "Receipt",
    }),
    ...fact("Reason", reason),
    ...fact("Approved by", code(approvedBy)),
    ...fact("Ended by", code(endedBy)),
    ...fact("Note", note),
  ];
}

/** A containment may reach into other accounts, of which a report says nothing. */
function outcomeLines(account: string, operation: Operation): Line[] {
  const own = operation.targets.filter((target) => target.account === account);
  if (operation.kind !== "contain") {
    return own.flatMap(({ outcome, detail }) =>
      fact("Outcome", outcomeWords[outcome].meaning, detail),
    );
  }
  const isShared = spansAccounts(operation);
  const steps = stepsOf(operation).flatMap(({ spec, from, to }, index) => {
    const isInStep = ({ step }: { step: number }): boolean => step === index;
    const unlisted = to - from - operation.targets.filter(isInStep).length;
    const more = own
      .filter(isInStep)
      .map(({ label, outcome, detail }) =>
        line(spec.kind !== "action" && code(label), outcomeLabel(spec.kind, outcome), detail),
      );
    const count = isShared ? more.length : to - from;
    if (unlisted > 0)
      more.push(
        line(
          isShared
            ? "The receipt may list more"
            : `and ${formatCount(unlisted)} more, on the receipt`,
        ),
      );
    return more.length === 0 ? [] : [{ spans: [specTitle(spec, count)], more }];
  });
  const counts = noOutcomes();
  for (const { outcome } of own) counts[outcome] += 1;
  return [
    ...fact("Outcome", tallyOf(isShared ? { counts } : operation)),
    ...steps.map((step, index) => ({ ...step, label: `Step ${index + 1}` })),
  ];
}

export function actionLines(
  setting: Setting,
  account: string,
  entries: readonly TimelineEntry[],
): Line[] {
  return entries.flatMap((entry): Line[] => {
    const label = timeIn(setting, entry.timestamp);
    if (entry.type === "operation") {
      const { operation } = entry;
      const more = [...outcomeLines(account, operation), ...requestLines(setting, operation)];
      return [{ label, spans: operationHeadline(operation), more }];
    }
    if (entry.type !== "action") return [];
    const { action, operation } = entry;
    const request = operation
      ? requestLines(setting, operation)
      : fact("Requested by", code(action.initiatedBy));
    const more = [...fact("Result", action.result), ...fact("Error", action.error), ...request];
    return [{ label, spans: actionHeadline(action), more }];
  });
}

function sentenceSpans({ subject, text, disposition }: Sentence): Span[] {
  const words = subject === null ? text : [authorSpan(subject), ` ${text || "commented"}`];
  return dotted(words, disposition && dispositionLabels[disposition]);
}

function commentLine(comment: IncidentComment, reopened: boolean): Line {
  const { postedBy, text } = comment;
  return {
    spans: sentenceSpans(commentSentence(comment, reopened)),
    more: [
      ...fact("Name not verified", postedBy && ["posted outside Parapet by ", { code: postedBy }]),
      ...text.split("\n").flatMap((said) => (said.trim() === "" ? [] : line(said))),
    ],
  };
}

function entryLine(entry: TimelineEntry): Line {
  switch (entry.type) {
    case "detection":
      return line("Detected", ...entry.hosts.map(code));
    case "comment":
      return commentLine(entry.comment, entry.reopened);
    case "change":
      return { spans: sentenceSpans(changeSentence(entry.change)) };
    case "action":
      return { spans: actionHeadline(entry.action) };
    case "operation":
      return { spans: operationHeadline(entry.operation) };
  }
}

export function timelineLines(setting: Setting, entries: readonly TimelineEntry[]): Line[] {
  // What a rule only observed, or whom it notified, is the provider's own business.
  return entries
    .filter((entry) => entry.type !== "change" || entry.change.type !== "ruleHit")
    .map((entry) => ({ ...entryLine(entry), label: timeIn(setting, entry.timestamp) }));
}
