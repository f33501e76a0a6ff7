"use client";

import { useState, type ReactNode } from "react";
import { ListScreen } from "@/components/table/list-screen";
import type { RowCursor } from "@/components/table/use-row-cursor";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { getIncident } from "@/lib/api/incidents";
import { useApiQuery } from "@/lib/client/use-api-query";
import { fromKey, keyOf } from "@/lib/model/held-list";
import type { Incident } from "@/lib/model/incident";
import { incidentGrid } from "./incident-grid";
import { IncidentView } from "./incident-view";
import { fromMirror } from "./use-incident";
import { useStatusChange } from "./use-status-change";

interface RowKeysProps {
  incident: Incident;
  cursor: RowCursor;
  onComment: () => void;
}

function RowKeys({ incident, cursor, onComment }: RowKeysProps): ReactNode {
  const { close } = useStatusChange(incident);
  useHotkeys({
    e: () => close(cursor.advance),
    c: () => {
      onComment();
      cursor.open(keyOf(incident));
    },
  });
  return null;
}

/** Has the next incident ready, so that stepping to it shows no blank panel. */
function ReadAhead({ recordKey }: { recordKey: string }): ReactNode {
  useApiQuery(getIncident, fromMirror(fromKey(recordKey)));
  return null;
}

export function IncidentQueue(): ReactNode {
  // `c` on a row asks for the comment box before that box exists.
  const [commentOn, setCommentOn] = useState<string | null>(null);
  return (
    <ListScreen
      definition={incidentGrid}
      rowKeys={(incident, cursor) => (
        <RowKeys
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
