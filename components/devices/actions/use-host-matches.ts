import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { matchDevices } from "@/lib/api/devices";
import type { AnswerOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { useAccount } from "@/lib/client/use-account";
import { limits } from "@/lib/model/limits";
import { isProblem, problem } from "@/lib/model/problem";

export const sizeLimit = `${limits.uploadBytes / 1024 ** 2} MB`;

export interface Reading {
  /** A file, or what was pasted. */
  list: Blob;
  columns: string[];
  /** Null while several columns name devices and the person has not chosen one. */
  matches: AnswerOf<typeof matchDevices> | null;
}

export interface HostMatcher {
  reading: Reading | undefined;
  read: (list: Blob, column?: number) => void;
  forget: () => void;
  isBusy: boolean;
  /** Why the last attempt failed, as a sentence. */
  fault: string | undefined;
}

async function readList(list: Blob, account?: string, column?: number): Promise<Reading> {
  if (list.size > limits.uploadBytes) throw problem(413, `The list is larger than ${sizeLimit}.`);
  // As bytes, because only the server works out the encoding.
  const body = new Uint8Array(await list.arrayBuffer());
  try {
    const matches = await call(matchDevices, { query: { account, column }, body });
    return { list, columns: matches.columns, matches };
  } catch (error) {
    if (column !== undefined || !isProblem(error) || error.body.field !== "column") throw error;
    // The refusal holds no headings, but the answer for any one column does.
    const { columns } = await call(matchDevices, { query: { account, column: 1 }, body });
    return { list, columns, matches: null };
  }
}

export function useHostMatches(): HostMatcher {
  const account = useAccount();
  const [reading, setReading] = useState<Reading>();
  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: ({ list, column }: { list: Blob; column?: number }) =>
      readList(list, account, column),
    gcTime: 0,
  });
  return {
    reading,
    // Given here, `onSuccess` runs only for the latest attempt.
    read: (list, column) => mutate({ list, column }, { onSuccess: setReading }),
    forget: () => {
      reset();
      setReading(undefined);
    },
    isBusy: isPending,
    fault: error?.message.replace(/^body:/, "The list").replace(/(?<![.?])$/, "."),
  };
}
