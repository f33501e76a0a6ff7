import { hitsOn } from "@/lib/db/rules/hits";
import { triageFacts } from "@/lib/db/rules/matching";
import { storedRules } from "@/lib/db/rules/rules";
import type { Operation, OptionsOf } from "@/lib/model/operations/operation";
import { problem } from "@/lib/model/problem";
import { triageVerdict } from "@/lib/model/rules/guards";
import { guardWords } from "@/lib/model/rules/hit";
import { skipped, type Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { AUTOMATIC_CALLS_A_DAY } from "@/lib/server/core/sync/budget";

/** A rule's close may wait for the vendor, so its guards are asked again just before each call. */
export function withRuleGuards(
  { upstreams }: Services,
  { rule: ref, requestedAt }: Operation,
  { status }: OptionsOf<"setStatus">,
  worker: Worker,
): Worker {
  if (!ref || status !== "closed") return worker;
  return {
    ...worker,
    async refresh(account) {
      if ((await (await upstreams.of(account)).calls.today()) >= AUTOMATIC_CALLS_A_DAY)
        throw problem(
          429,
          "80% of today's calls to the vendor are spent, and the rest are kept for people until midnight UTC.",
        );
    },
    async inspect(trx, account, targets) {
      const [rule] = await storedRules(trx, ref.id);
      const ids = targets.map(({ id }) => id);
      const facts = await triageFacts(trx, account, ids);
      const matchedSince = (await hitsOn(trx, account, ids)).filter(
        ({ action, at }) => action === "contain" && at >= Date.parse(requestedAt),
      );
      const stateOf = await worker.inspect?.(trx, account, targets);
      return (target) => {
        const incident = facts.get(target.id);
        if (rule?.settings.action.kind !== "close" || !incident)
          return skipped("Its rule no longer closes it.");
        const overruled = matchedSince.some(({ id }) => id === target.id);
        const { guard } = triageVerdict(rule.settings.action, { ...incident, overruled });
        return guard
          ? skipped(`Left it alone, because by then ${guardWords[guard]}.`)
          : (stateOf?.(target) ?? null);
      };
    },
  };
}
