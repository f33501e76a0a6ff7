import type { ReactNode } from "react";
import { Brand } from "@/components/ui/brand";

export function AuthCard({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-5 bg-sunken px-4 pt-[10dvh] pb-8">
      <Brand />
      <div className="w-full max-w-sm space-y-4 rounded-xl border bg-raised p-6">
        <h1 className="text-title font-semibold">{title}</h1>
        {children}
      </div>
    </main>
  );
}
