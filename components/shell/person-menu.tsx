import { CircleUser } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { KeyHint } from "@/components/ui/key-hint";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { signOut } from "@/lib/client/auth-form";
import { useMe } from "@/lib/client/me";
import { usePreferences } from "@/lib/client/use-preferences";
import { roleDescriptions } from "@/lib/model/people";
import { messageOf } from "@/lib/model/problem";
import { navigationRow } from "./page-links";

const zones = [
  { value: "local", label: "Local time" },
  { value: "UTC", label: "UTC" },
];

async function leave(): Promise<void> {
  try {
    await signOut();
    location.assign("/login");
  } catch (error) {
    toast.error("You are still signed in", { description: messageOf(error) });
  }
}

export function PersonMenu({ onShowKeys }: { onShowKeys: () => void }): ReactNode {
  const { email, role } = useMe();
  const [{ timeZone }, choose] = usePreferences();
  const isListed = zones.some(({ value }) => value === timeZone);
  const offered = isListed ? zones : [...zones, { value: timeZone, label: timeZone }];
  const trigger = (
    <button type="button" className={navigationRow}>
      <CircleUser />
      <span className="truncate">{email}</span>
    </button>
  );
  return (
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
      <MenuItem onSelect={() => void leave()}>Sign out</MenuItem>
    </Menu>
  );
}
