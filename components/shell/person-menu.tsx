import { CircleUser } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { signOut } from "@/lib/client/auth-form";
import { useMe } from "@/lib/client/me";
import { usePreferences } from "@/lib/client/use-preferences";
import { countDrafts, discardDrafts } from "@/lib/client/use-stored";
import { roleDescriptions } from "@/lib/model/people/people";
import { messageOf } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { navigationRow } from "./page-links";

const zones = [
  { value: "local", label: "Local time" },
  { value: "UTC", label: "UTC" },
];

async function leave(email: string): Promise<void> {
  try {
    await signOut();
    discardDrafts(email);
    location.assign("/login");
  } catch (error) {
    toast.error("You are still signed in", { description: messageOf(error) });
  }
}

function DraftsDialog({ count, onClose }: { count: number; onClose: () => void }): ReactNode {
  const { email } = useMe();
  function confirm(): void {
    onClose();
    void leave(email);
  }
  return (
    <Dialog size="small" title={`Discard ${counted(count, "draft")}?`} onClose={onClose}>
      <p>
        This browser holds comments or settings that you have not sent. Signing out removes them, so
        that nobody who uses it after you can read them.
      </p>
      <div className="flex flex-wrap justify-end gap-2 pt-1">
        <Button onClick={onClose}>Stay signed in</Button>
        <Button variant="danger" onClick={confirm}>
          Discard and sign out
        </Button>
      </div>
    </Dialog>
  );
}

export function PersonMenu({ onShowKeys }: { onShowKeys: () => void }): ReactNode {
  const { email, role } = useMe();
  const [{ timeZone }, choose] = usePreferences();
  const [drafts, setDrafts] = useState(0);
  function askToLeave(): void {
    const count = countDrafts(email);
    if (count > 0) setDrafts(count);
    else void leave(email);
  }
  const isListed = zones.some(({ value }) => value === timeZone);
  const offered = isListed ? zones : [...zones, { value: timeZone, label: timeZone }];
  const trigger = (
    <button type="button" className={navigationRow}>
      <CircleUser />
      <span className="truncate">{email}</span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuLabel>Signed in as {roleDescriptions[role].label}</MenuLabel>
        <MenuChoices
          choices={offered}
          chosen={timeZone}
          onChoose={(zone) => choose({ timeZone: zone })}
        />
        <MenuSeparator />
        <MenuItem onSelect={onShowKeys}>
          <span className="flex-1">Keys</span>
          <KeyHint>?</KeyHint>
        </MenuItem>
        <MenuItem onSelect={askToLeave}>Sign out</MenuItem>
      </Menu>
      {drafts > 0 && <DraftsDialog count={drafts} onClose={() => setDrafts(0)} />}
    </>
  );
}
