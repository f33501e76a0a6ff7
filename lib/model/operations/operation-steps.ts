// A containment is several deeds in one operation. Each is a step, and takes the next of its targets.
import {
  noOutcomes,
  type Deed,
  type Operation,
  type OperationTarget,
  type SingleDeed,
} from "./operation";
import { deedTitle } from "./operation-titles";

/** A deed, and the positions of its targets: from the first, up to but not including `to`. */
export interface Step {
  deed: SingleDeed;
  from: number;
  to: number;
}

/** Any other kind of operation is one step, with all the targets. */
export function stepsOf(deed: Deed): Step[] {
  if (deed.kind !== "contain") return [{ deed, from: 0, to: Number.MAX_SAFE_INTEGER }];
  let to = 0;
  return deed.options.steps.map((step) => {
    to += step.targetCount;
    return { deed: step, from: to - step.targetCount, to };
  });
}

export function isInStep({ from, to }: Step, position: number): boolean {
  return from <= position && position < to;
}

/** Which step, counting from 0, has the target at this position. */
export function stepAt(deed: Deed, position: number): number {
  return stepsOf(deed).findIndex((step) => isInStep(step, position));
}

/** The same deed on only some of its targets, for a retry. A step that is left with none is dropped. */
export function narrowedTo(deed: Deed, targets: readonly Pick<OperationTarget, "step">[]): Deed {
  if (deed.kind !== "contain") return deed;
  const steps = deed.options.steps
    .map((one, index) => ({
      ...one,
      targetCount: targets.filter(({ step }) => step === index).length,
    }))
    .filter(({ targetCount }) => targetCount > 0);
  return { kind: "contain", options: { ...deed.options, steps } };
}

export type StepOperation = Operation & SingleDeed;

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
      title: deedTitle(step, step.targetCount),
      state: hasEnded ? "finished" : operation.state,
      accounts: [...new Set(targets.map(({ account }) => account))],
      targets,
      counts,
    };
  });
}

/** The title of what an operation requested, of which this action came. */
export function titleBehind(action: { id: string }, operation: Operation): string {
  const step = stepOperations(operation).find(({ targets }) =>
    targets.some(({ actionId }) => actionId === action.id),
  );
  return (step ?? operation).title;
}
