import { useState, type ReactNode } from "react";
import { ChangeDialog, noFields } from "@/components/people/change-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { changeSecurity } from "@/lib/api/people/people";
import { call } from "@/lib/client/call";
import type { Security } from "@/lib/model/people/security";

export function SecurityRow({
  title,
  isOn,
  action,
  children,
}: {
  title: string;
  isOn: boolean;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li aria-label={title} className="flex flex-wrap items-start gap-x-6 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <div className="flex items-center gap-2">
          <h3 className="font-semibold">{title}</h3>
          <Badge tone={isOn ? "accent" : "neutral"}>{isOn ? "On" : "Off"}</Badge>
        </div>
        <div className="max-w-2xl space-y-1 text-muted">{children}</div>
      </div>
      {action}
    </li>
  );
}

interface Props {
  /** "the two-person rule" */
  what: string;
  isOn: boolean;
  /** The settings that switch it the other way. */
  to: Partial<Security>;
  unavailable?: string | false;
  /** What the dialog says, and asks. */
  children: ReactNode;
}

export function SecuritySwitch({ what, isOn, to, unavailable, children }: Props): ReactNode {
  // If another admin switches it meanwhile, the dialog closes instead of offering the reverse.
  const [openedWhile, setOpenedWhile] = useState<boolean>();
  if (openedWhile === !isOn) setOpenedWhile(undefined);
  const submitLabel = isOn ? "Switch off" : "Switch on";
  return (
    <>
      <Button
        aria-label={`${submitLabel} ${what}`}
        unavailable={unavailable}
        onClick={() => setOpenedWhile(isOn)}
      >
        {submitLabel}
      </Button>
      {openedWhile === isOn && (
        <ChangeDialog
          {...noFields}
          isGuarded={() => true}
          title={`${submitLabel} ${what}`}
          submitLabel={submitLabel}
          send={() => call(changeSecurity, { body: to })}
          onClose={() => setOpenedWhile(undefined)}
        >
          {() => children}
        </ChangeDialog>
      )}
    </>
  );
}
