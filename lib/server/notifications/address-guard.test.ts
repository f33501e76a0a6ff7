// These only validate. Nothing here connects to an address.
import { expect, test } from "vitest";
import { webhookInput } from "@/lib/model/notifications/webhook";
import { checkWebhookAddress, guardedLookup } from "./address-guard";

test.for([
  "169.254.169.254",
  "2852039166",
  "0xa9.0xfe.1.1",
  "[::ffff:169.254.169.254]",
  "[fe80::1]",
  "[fd00:ec2::254]",
  "0.0.0.0",
  "Metadata.Google.Internal.",
])("%s is refused", (host) => {
  expect(() => checkWebhookAddress(`https://${host}/`)).toThrow("link-local or cloud metadata");
});

test.for(["hooks.corp.example", "10.1.2.3", "[::1]"])("%s is allowed", (host) => {
  expect(() => checkWebhookAddress(`https://${host}/`)).not.toThrow();
});

test.for(["http://hooks.corp.example/", "https://ana:pw@hooks.corp.example/", "hooks"])(
  "%s is not an address for a secret",
  (url) => {
    expect(webhookInput.safeParse({ name: "A", format: "json", url }).success).toBe(false);
  },
);

// A literal resolves to itself, with no query.
test.for([
  ["169.254.0.1", "a link-local or metadata address"],
  ["127.0.0.1", undefined],
] as const)("what resolves to %s is judged by that", async ([address, code]) => {
  const error = await new Promise<NodeJS.ErrnoException | null>((resolve) =>
    guardedLookup(address, { all: true }, resolve),
  );
  expect(error?.code).toBe(code);
});
