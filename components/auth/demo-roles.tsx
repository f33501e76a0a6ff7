import { useMutation } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { BareButton } from "@/components/ui/bare-button";
import { Notice } from "@/components/ui/notice";
import { signInToDemo } from "@/lib/client/session";
import { roleDescriptions, type Role } from "@/lib/model/people/people";

export function DemoRoles({ roles, onDone }: { roles: Role[]; onDone: () => void }): ReactNode {
  const { mutate, error } = useMutation({ mutationFn: signInToDemo, onSuccess: onDone });
  return (
    <div className="space-y-3 border-b pb-5">
      <p className="text-muted">Simulated data: nothing here reaches a real device. Pick a role.</p>
      <ul aria-label="Demo roles" className="space-y-1.5">
        {roles.map((role) => (
          <li key={role}>
            <BareButton
              className="flex w-full items-center gap-2 rounded-md border px-3 py-1.5 text-left hover:bg-hover"
              onClick={() => mutate(role)}
            >
              <span className="grid flex-1">
                <span className="font-medium">{roleDescriptions[role].label}</span>
                <span className="text-small text-muted">{roleDescriptions[role].summary}</span>
              </span>
              <ArrowRight className="text-muted" />
            </BareButton>
          </li>
        ))}
      </ul>
      {error && <Notice tone="danger">{error.message}</Notice>}
    </div>
  );
}
