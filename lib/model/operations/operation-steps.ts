// A containment is one operation with several steps. Each step owns a consecutive range of its
// targets.
import {
  noOutcomes,
  type OperationSpec,
  type Operation,
  type OperationTarget,
  type OptionsOf,
  type StepSpec,
} from "./operation";
import { specTitle } from "./operation-titles";

/** A step's spec, and the positions of its targets. `to` is exclusive. */
export interface Step {
  spec: StepSpec;
  from: number;
  to: number;
}

/** Any other kind of operation is one step, with all the targets. */
export function stepsOf(spec: OperationSpec): Step[] {
  if (spec.kind !== "contain") return [{ spec, from: 0, to: Number.MAX_SAFE_INTEGER }];
  let to = 0;
  return spec.options.steps.map((step) => {
    to += step.targetCount;
    return { spec: step, from: to - step.targetCount, to };
  });
}

/** The ids of the incidents that a containment responds to. */
export function containedIncidents(
  options: Pick<OptionsOf<"contain">, "incidentId" | "case">,
): string[] {
  return options.case?.incidents ?? [options.incidentId];
}

export function isInStep({ from, to }: Step, position: number): boolean {
  return from <= position && position < to;
}

/** Which step, counting from 0, has the target at this position. */
export function stepAt(spec: OperationSpec, position: number): number {
  return stepsOf(spec).findIndex((step) => isInStep(step, position));
}

export function blockOf(
  targets: readonly { id: string }[],
): Extract<OperationSpec, { kind: "block" }> {
  return { kind: "block", options: { addresses: [...new Set(targets.map(({ id }) => id))] } };
}

/** The same spec for only some of its targets, for a retry. A step with none left is dropped. */
export function narrowedTo(
  spec: OperationSpec,
  targets: readonly Pick<OperationTarget, "step" | "id">[],
): OperationSpec {
  if (spec.kind === "block") return blockOf(targets);
  if (spec.kind !== "contain") return spec;
  const steps = spec.options.steps
    .map((one, index) => ({
      ...one,
      targetCount: targets.filter(({ step }) => step === index).length,
    }))
    .filter(({ targetCount }) => targetCount > 0);
  return { kind: "contain", options: { ...spec.options, steps } };
}

export type StepOperation = Operation & StepSpec;

/** Each step as if it were an operation of its own. The counts are of the targets that were read. */
export function stepOperations(operation: Operation): StepOperation[] {
  if (operation.kind !== "contain") return [operation];
  return operation.options.steps.map((step, index) => {
    const targets = operation.targets.filter((target) => target.step === index);
    const counts = noOutcomes();
    for (const { outcome } of targets) counts[outcome] += 1;
    const hasEnded = operation.startedAt !== null && counts.pending + counts.sending === 0;
    return {
      ...operation,
      ...step,
      title: specTitle(step, step.targetCount),
      state: hasEnded ? "finished" : operation.state,
      accounts: [...new Set(targets.map(({ account }) => account))],
      targets,
      counts,
    };
  });
}

/** The title of the operation or step that created this action. */
export function titleBehind(action: { id: string }, operation: Operation): string {
  const step = stepOperations(operation).find(({ targets }) =>
    targets.some(({ actionId }) => actionId === action.id),
  );
  return (step ?? operation).title;
}
