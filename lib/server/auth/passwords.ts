import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import PQueue from "p-queue";
import { problem } from "@/lib/model/problem";

/** One of OWASP's equivalent settings, and the one that needs 32 MB rather than 128. */
const cost = { N: 2 ** 15, r: 8, p: 3 };
const MAX_WAITING = 200;

/** A flood of sign-ins must not take all the memory, or the threads that files and DNS need. */
const hashing = new PQueue({ concurrency: 2 });

function derive(password: string, salt: Buffer, options: typeof cost): Promise<Buffer> {
  if (hashing.size >= MAX_WAITING) {
    throw problem(429, "Too many people are signing in at once. Try again in a moment.");
  }
  const maxmem = 256 * options.N * options.r;
  return hashing.add(
    () =>
      new Promise<Buffer>((resolve, reject) => {
        scrypt(password.normalize("NFKC"), salt, 32, { ...options, maxmem }, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      }),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, cost);
  return ["scrypt", cost.N, cost.r, cost.p, salt.toString("base64"), key.toString("base64")].join(
    "$",
  );
}

/** Takes as long without a hash as with one, so that timing does not reveal who has an account. */
export async function passwordMatches(password: string, hash: string | null): Promise<boolean> {
  if (hash === null) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const options = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await derive(password, Buffer.from(salt, "base64"), options);
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}
