import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { problem } from "@/lib/model/problem";

const VERSION = "v1";

/** Encrypts stored secrets with AES-256-GCM. `owner` binds a ciphertext to its row. */
export class SecretCipher {
  constructor(private readonly secret: string) {}

  /** A key of its own for each purpose. */
  keyFor(purpose: string): Buffer {
    return Buffer.from(hkdfSync("sha256", this.secret, "parapet", purpose, 32));
  }

  seal(text: string, owner: string): string {
    const nonce = randomBytes(12);
    const cipher = createCipheriv("aes-256-gcm", this.keyFor("sealing"), nonce);
    cipher.setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    const parts = [nonce, cipher.getAuthTag(), body].map((part) => part.toString("base64url"));
    return [VERSION, ...parts].join(".");
  }

  open(sealed: string, owner: string): string {
    const [, nonce = "", tag = "", body = ""] = sealed.split(".");
    try {
      const key = this.keyFor("sealing");
      const decipher = createDecipheriv("aes-256-gcm", key, Buffer.from(nonce, "base64url"), {
        authTagLength: 16,
      });
      decipher.setAAD(Buffer.from(owner)).setAuthTag(Buffer.from(tag, "base64url"));
      return Buffer.concat([decipher.update(body, "base64url"), decipher.final()]).toString();
    } catch {
      const cause = "PARAPET_SECRET, or the secret file, is not the one they were stored with";
      throw problem(503, `The stored credentials cannot be decrypted: ${cause}.`);
    }
  }
}
