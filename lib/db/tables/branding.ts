import type { Logo } from "@/lib/model/reports/branding";

export interface BrandingTables {
  /** None is ever deleted, because a report keeps the logo that it was made with. */
  logos: {
    /** The SHA-256 of its bytes. */
    id: string;
    format: Logo["format"];
    /** Text, which a backup can hold. */
    base64: string;
  };
  /** At most one row. */
  branding: { id: number; name: string | null; logoId: string | null };
}
