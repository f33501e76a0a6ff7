import Link from "next/link";
import { use, type ComponentProps, type ReactNode } from "react";
import { DialogContext } from "./dialog-context";

interface Props extends Pick<ComponentProps<"a">, "target" | "tabIndex"> {
  href: string;
  children: ReactNode;
}

/** In a dialog it opens a new tab, since leaving the page would lose what was typed there. */
export function TextLink({ children, ...props }: Props): ReactNode {
  const isInDialog = use(DialogContext) !== null;
  return (
    <Link
      target={isInDialog ? "_blank" : undefined}
      {...props}
      prefetch={false}
      className="text-accent underline decoration-accent/40 underline-offset-2 hover:decoration-accent"
    >
      {children}
    </Link>
  );
}
