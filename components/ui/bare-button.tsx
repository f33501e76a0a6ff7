import type { ComponentProps, ReactNode } from "react";
import { useHydrated } from "@/lib/client/use-hydrated";

/**
 * An unstyled button that is disabled until the page's scripts have run. Before that, a click would
 * do nothing, and Enter would post its form and lose what was typed.
 */
export function BareButton(props: Omit<ComponentProps<"button">, "disabled">): ReactNode {
  return <button type="button" {...props} disabled={!useHydrated()} />;
}
