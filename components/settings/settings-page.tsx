import { useId, type ReactNode } from "react";
import { VendorText } from "@/components/ui/vendor-text";

/** The column that holds a tab's sections. */
export function SettingsPage({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="relative h-full overflow-y-auto">
      <h1 className="sr-only">{title}</h1>
      <div className="flex max-w-5xl flex-col gap-8 p-5">{children}</div>
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function SettingsSection({
  title,
  description,
  actions,
  children,
}: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div className="max-w-2xl min-w-0 flex-1 basis-64">
          <h2 id={id} className="text-lead font-semibold">
            {title}
          </h2>
          {description && (
            <p className="text-muted">
              <VendorText>{description}</VendorText>
            </p>
          )}
        </div>
        {actions && <div className="flex gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
