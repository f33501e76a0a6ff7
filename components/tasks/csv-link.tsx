import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button";

export function CsvLink({ href }: { href: string }): ReactNode {
  return (
    <a download title="Download as CSV" href={href} className={buttonStyle()}>
      <Download />
      CSV
    </a>
  );
}
