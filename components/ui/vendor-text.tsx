import { Children, type ReactNode } from "react";
import { useVendorName } from "@/lib/client/use-vendor-name";
import { Untrusted } from "./untrusted";

/** Parapet's own words, with the vendor named. Text inside a child element is left as it is. */
export function VendorText({ children }: { children: ReactNode }): ReactNode {
  const name = useVendorName();
  return Children.map(children, (child) => (typeof child === "string" ? name(child) : child));
}

interface Props {
  accounts?: readonly string[];
  children: string | null;
}

/** A sentence from the server, which may quote what the vendor or a person wrote. */
export function ServerMessage({ accounts, children }: Props): ReactNode {
  const name = useVendorName();
  return <Untrusted>{children && name(children, accounts)}</Untrusted>;
}
