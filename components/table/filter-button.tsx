import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";

type Props = ComponentProps<"button"> & { isInUse: boolean };

/** Opens one of the menus beside the search box. */
export function FilterButton({ isInUse, children, ...props }: Props): ReactNode {
  return (
    <Button
      variant={isInUse ? "active" : "plain"}
      className="@max-md:grow @max-md:gap-1 @max-md:px-1.5"
      {...props}
    >
      {children}
      <ChevronDown className="opacity-70" />
    </Button>
  );
}
