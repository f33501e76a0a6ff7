import { Ellipsis, ListChecks, Workflow, Zap } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { ActionForm } from "@/components/operations/action-form";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useCan } from "@/lib/client/me";
import { selectedIncidentsPath } from "@/lib/client/paths";
import { useAccount } from "@/lib/client/use-account";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { shortened } from "@/lib/model/text/words";
import { searchForAlike } from "./alike";
import { AssigneeItems } from "./assignee-items";
import { useExport } from "./export/use-export";
import { newRulePath } from "./new-rule-path";
import { useAssignment } from "./use-assignment";
import type { IncidentReading } from "./use-incident";

interface Props {
  incident: IncidentDetail;
  reading: IncidentReading;
}

/** The actions on an incident that have no button of their own. */
export function IncidentMenu({ incident, reading }: Props): ReactNode {
  const router = useRouter();
  const canRequest = useCan("operations:request");
  const canTriage = useCan("incidents:triage");
  const canMakeRule = useCan("rules:manage");
  const { assign } = useAssignment(incident);
  const { items, progress, overlays } = useExport(incident, reading);
  // The form keeps the incident as it was at the click.
  const [actingOn, setActingOn] = useState<IncidentDetail>();
  const { account } = incident;
  const accountInForce = useAccount();
  const closeFromNowOn = (): void =>
    router.push(
      newRulePath(searchForAlike(incident), accountInForce, {
        name: shortened(incident.summary, 200),
        in: account,
        closeOpen: "true",
      }),
    );
  const trigger = (
    <IconButton label="More actions" aria-busy={progress !== null} className="border bg-raised">
      {progress ?? <Ellipsis />}
    </IconButton>
  );
  return (
    <>
      <Menu trigger={trigger} align="end">
        {canRequest && (
          <>
            <MenuItem onSelect={() => setActingOn(incident)}>
              <Zap className="text-muted" />
              New action…
            </MenuItem>
            <MenuItem
              onSelect={() => router.push(selectedIncidentsPath(account, searchForAlike(incident)))}
            >
              <ListChecks className="text-muted" />
              Close all like this…
            </MenuItem>
            {canMakeRule && (
              <MenuItem onSelect={closeFromNowOn}>
                <Workflow className="text-muted" />
                Close all like this, and from now on…
              </MenuItem>
            )}
            <MenuSeparator />
          </>
        )}
        <MenuLabel>Export</MenuLabel>
        {items}
        {canTriage && (
          <>
            <MenuSeparator />
            <MenuLabel>Assign to</MenuLabel>
            <AssigneeItems incidents={[incident]} current={incident.assignee} onChoose={assign} />
          </>
        )}
      </Menu>
      {overlays}
      {actingOn && (
        <ActionForm
          place={{ account, incident: actingOn }}
          onClose={() => setActingOn(undefined)}
        />
      )}
    </>
  );
}
