import type { ReactNode } from "react";
import { SettingsSection } from "@/components/settings/settings-page";
import { SelectField } from "@/components/ui/labelled-field";
import { useHydrated } from "@/lib/client/use-hydrated";
import { usePreferences } from "@/lib/client/use-preferences";
import { theme as themeChoice } from "@/lib/model/people/preferences";

const themes = [
  { value: "system", label: "As the system" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function Appearance(): ReactNode {
  const [{ theme, timeZone }, choose] = usePreferences();
  // The server and the browser may each know zones that the other does not.
  const known = useHydrated() ? Intl.supportedValuesOf("timeZone") : [];
  const zones = [...new Set(["local", "UTC", ...known, timeZone])].map((value) => ({
    value,
    label: value === "local" ? "Local time" : value.replaceAll("_", " "),
  }));
  return (
    <SettingsSection title="Display" description="These settings apply in every browser.">
      <div className="grid max-w-xl gap-3 sm:grid-cols-2">
        <SelectField
          label="Theme"
          choices={themes}
          value={theme}
          onChange={(value) => choose({ theme: themeChoice.parse(value) })}
        />
        <SelectField
          label="Time zone"
          choices={zones}
          value={timeZone}
          onChange={(value) => choose({ timeZone: value })}
        />
      </div>
    </SettingsSection>
  );
}
