import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

interface Props extends Pick<ComponentProps<"a">, "target" | "tabIndex"> {
  href: string;
  children: ReactNode;
}

export function TextLink({ children, ...props }: Props): ReactNode {
  return (
    <Link
      {...props}
      prefetch={false}
      className="text-accent underline decoration-accent/40 underline-offset-2 hover:decoration-accent"
    >
      {children}
    </Link>
  );
}
