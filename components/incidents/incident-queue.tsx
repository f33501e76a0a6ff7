"use client";

import { FoldVertical, Workflow } from "lucide-react";
import { useRouter } from "next/navigation";
import { parseAsString, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { useContaining } from "@/components/containment/use-containing";
import { ListScreen } from "@/components/table/list-screen";
import type { RowCursor } from "@/components/table/use-row-cursor";
import { useSelection } from "@/components/table/use-selection";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { MenuItem } from "@/components/ui/menu";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { getIncident } from "@/lib/api/incidents";
import type { ListView } from "@/lib/client/list-reads";
import { useCan } from "@/lib/client/me";
import { fromKey } from "@/lib/client/stable-list";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { Incident } from "@/lib/model/incidents/incident";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { keyOf } from "@/lib/model/lists/list";
import { BulkActions } from "./bulk-actions";
import { incidentGrid } from "./incident-grid";
import { IncidentView } from "./incident-view";
import { newRulePath } from "./new-rule-path";
import { useAssignment } from "./use-assignment";
import { useClosing } from "./use-closing";
import { fromMirror } from "./use-incident";

const FoldedCases = deferred(async () => (await import("./folded-cases")).FoldedCases);

function MakeRuleItem({ view: { q, account } }: { view: ListView }): ReactNode {
  const router = useRouter();
  if (!useCan("rules:manage")) return null;
  return (
    <MenuItem onSelect={() => router.push(newRulePath(q, account))}>
      <Workflow className="text-muted" />
      Make a rule of this search…
    </MenuItem>
  );
}

const queueGrid: typeof incidentGrid = {
  ...incidentGrid,
  viewItems: (view) => <MakeRuleItem view={view} />,
};

/** With the cases folded, the grid holds the rest, so no selection takes in rows that are out of sight. */
const foldedGrid: typeof incidentGrid = {
  ...queueGrid,
  pin: { within: "case:none" },
  opensOn: { q: openIncidentsQuery, adjective: "other open" },
};

interface RowKeysProps {
  incident: Incident;
  cursor: RowCursor;
  onComment: () => void;
}

function RowKeys({ incident, cursor, onComment }: RowKeysProps): ReactNode {
  const closing = useClosing(incident, cursor.advance);
  const { take } = useAssignment(incident);
  const containing = useContaining(incident);
  useHotkeys({
    a: take,
    e: closing.ask,
    i: containing.ask,
    c: () => {
      onComment();
      cursor.open(keyOf(incident));
    },
  });
  return closing.dialog || containing.dialog;
}

/** Has the next incident ready, so that stepping to it shows no blank panel. */
function ReadAhead({ recordKey }: { recordKey: string }): ReactNode {
  useApiQuery(getIncident, fromMirror(fromKey(recordKey)));
  return null;
}

export function IncidentQueue(): ReactNode {
  // `c` on a row asks for the comment box before that box exists.
  const [commentOn, setCommentOn] = useState<string | null>(null);
  const [fold, setFold] = useQueryState("fold", parseAsString.withOptions({ history: "push" }));
  const isFolded = fold === "cases";
  const definition = isFolded ? foldedGrid : queueGrid;
  const selection = useSelection(definition);
  const canChangeMany = useCan("operations:request");
  const actions = (hasKeys: boolean): ReactNode => (
    <BulkActions selection={selection} hasKeys={hasKeys} />
  );
  return (
    <ListScreen
      definition={definition}
      tools={
        <Button
          title="Fold cases"
          variant={isFolded ? "active" : "plain"}
          aria-pressed={isFolded}
          onClick={() => void setFold(isFolded ? null : "cases")}
        >
          <FoldVertical />
          <span className="@max-5xl:sr-only">Fold cases</span>
        </Button>
      }
      aboveRows={isFolded && <FoldedCases />}
      bulk={canChangeMany ? { selection, actions } : undefined}
      rowKeys={(incident, cursor) => (
        <RowKeys
          key={keyOf(incident)}
          incident={incident}
          cursor={cursor}
          onComment={() => setCommentOn(keyOf(incident))}
        />
      )}
      panel={(record, controls, cursor) => (
        <>
          <IncidentView
            record={record}
            controls={controls}
            onClosed={cursor.advance}
            commentRequest={commentOn === keyOf(record) ? () => setCommentOn(null) : undefined}
          />
          {cursor.upcoming && <ReadAhead recordKey={cursor.upcoming} />}
        </>
      )}
    />
  );
}
