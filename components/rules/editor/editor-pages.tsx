"use client";

import {
  parseAsBoolean,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import { useState, type ReactNode } from "react";
import { RecordFrame } from "@/components/ui/record-frame";
import { TextLink } from "@/components/ui/text-link";
import { getRule } from "@/lib/api/rules";
import { useMe } from "@/lib/client/me";
import { statusOf } from "@/lib/client/request";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { ruleAction } from "@/lib/model/rules/rule";
import { starters } from "@/lib/model/rules/starters";
import { defaultEnd, draftOf } from "./rule-draft";
import { RuleEditor } from "./rule-editor";

const prefilled = {
  starter: parseAsInteger,
  name: parseAsString,
  q: parseAsString,
  // Not `account`, which would narrow every page that is opened afterwards.
  in: parseAsString,
  action: parseAsStringLiteral(ruleAction.options.map(({ shape }) => shape.kind.value)),
  closeOpen: parseAsBoolean.withDefault(false),
};

export function NewRulePage(): ReactNode {
  const [asked] = useQueryStates(prefilled);
  const { email } = useMe();
  const inForce = useAccount();
  const account = asked.in ?? inForce;
  const [now] = useState(Date.now);
  const starter = asked.starter === null ? undefined : starters[asked.starter];
  const action = starter?.action ?? { kind: "close", disposition: "falsePositive" };
  const kind = asked.action ?? action.kind;
  const draft = draftOf(
    {
      name: asked.name ?? starter?.name ?? "",
      q: asked.q ?? starter?.q ?? "",
      accounts: account === undefined ? "all" : [account],
      action,
      reason: starter?.reason ?? "",
      expiresAt: defaultEnd(kind, now),
    },
    email,
  );
  return (
    <RuleEditor
      initial={{ ...draft, kind, isEndChosen: false }}
      closesOpenAtFirst={asked.closeOpen}
    />
  );
}

export function EditRulePage({ id }: { id: string }): ReactNode {
  const { email } = useMe();
  const { data, error, isFetchedAfterMount, refetch } = useApiQuery(
    getRule,
    { params: { id } },
    { refetchOnMount: "always" },
  );
  // The copy that the rule's own page left in the cache may be old.
  if (data && isFetchedAfterMount)
    return <RuleEditor key={id} rule={data} initial={draftOf(data, email)} />;
  return (
    <>
      <h1 className="sr-only">Edit rule</h1>
      <RecordFrame
        noun="rule"
        item={statusOf(error) === 404 ? null : undefined}
        error={error}
        onRetry={refetch}
        absence={{
          title: "No such rule",
          reason: "It has been deleted, or it covers an account that you cannot reach.",
        }}
        caption={() => null}
        controls={<TextLink href="/rules">All rules</TextLink>}
      >
        {() => null}
      </RecordFrame>
    </>
  );
}
