import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { errorSentence, fieldErrorsOf } from "@/components/ui/field-errors";
import { matchDevices } from "@/lib/api/devices/devices";
import type { ResponseOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { useAccount } from "@/lib/client/use-account";
import type { HostListPart } from "@/lib/model/devices/device-operations";
import { limits } from "@/lib/model/limits";
import { isProblem, problem } from "@/lib/model/problem";
import { endSentence } from "@/lib/model/text/words";

export const sizeLimit = `${limits.uploadBytes / 1024 ** 2} MB`;

export interface Reading {
  /** A file, or what was pasted. */
  list: Blob;
  sheets: string[];
  sheet: number | null;
  columns: string[];
  /** Null while several columns name devices and the person has not chosen one. */
  matches: ResponseOf<typeof matchDevices> | null;
}

export interface HostMatcher {
  reading: Reading | undefined;
  read: (list: Blob, part?: HostListPart) => void;
  forget: () => void;
  isBusy: boolean;
  /** Why the last attempt failed, as a sentence. */
  failure: string | undefined;
}

async function readList(list: Blob, account?: string, part: HostListPart = {}): Promise<Reading> {
  if (list.size > limits.uploadBytes) throw problem(413, `The list is larger than ${sizeLimit}.`);
  // As bytes, because only the server works out the encoding.
  const body = new Uint8Array(await list.arrayBuffer());
  try {
    const matches = await call(matchDevices, { query: { account, ...part }, body });
    const { sheets, sheet, columns } = matches;
    return { list, sheets, sheet, columns, matches };
  } catch (error) {
    if (part.column !== undefined || !isProblem(error) || error.body.field !== "column")
      throw error;
    // The error has no headings, but the response for any single column does.
    const query = { account, ...part, column: 1 };
    const { sheets, sheet, columns } = await call(matchDevices, { query, body });
    return { list, sheets, sheet, columns, matches: null };
  }
}

export function useHostMatches(): HostMatcher {
  const account = useAccount();
  const [reading, setReading] = useState<Reading>();
  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: ({ list, part }: { list: Blob; part?: HostListPart }) =>
      readList(list, account, part),
    gcTime: 0,
  });
  return {
    reading,
    // Given here, `onSuccess` runs only for the latest attempt.
    read: (list, part) => mutate({ list, part }, { onSuccess: setReading }),
    forget: () => {
      reset();
      setReading(undefined);
    },
    isBusy: isPending,
    failure: error
      ? (errorSentence(fieldErrorsOf(error), "body", "The list") ?? endSentence(error.message))
      : undefined,
  };
}
