import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { formatCount } from "./words";

/** A comment, a reason or a note. */
export const typedText = z
  .string()
  .trim()
  .max(
    limits.commentCharacters,
    `is longer than the limit of ${formatCount(limits.commentCharacters)} characters`,
  );
