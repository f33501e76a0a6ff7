import type { ReactNode } from "react";
import { MenuChoices } from "@/components/ui/menu";
import { usePreferences } from "@/lib/client/use-preferences";

const zones = [
  { value: "local", label: "Local time" },
  { value: "UTC", label: "UTC" },
];

export function ZoneChoices(): ReactNode {
  const [{ timeZone }, choose] = usePreferences();
  const isListed = zones.some(({ value }) => value === timeZone);
  return (
    <MenuChoices
      choices={isListed ? zones : [...zones, { value: timeZone, label: timeZone }]}
      chosen={timeZone}
      onChoose={(zone) => choose({ timeZone: zone })}
    />
  );
}
