import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { refreshScript, styles } from "./page-assets";

export type Markup = ReturnType<typeof html>;

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

const headers = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Content-Security-Policy": [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    `script-src ${hashOf(refreshScript)}`,
    "connect-src 'self'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; "),
};

interface Page {
  title: string;
  nav?: Markup;
  content: Markup;
  status?: number;
}

export async function htmlPage({ title, nav, content, status = 200 }: Page): Promise<Response> {
  const document = await html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${raw(`<style>${styles}</style>`)}
      </head>
      <body>
        ${nav}
        <main>
          <h1>${title}</h1>
          <p class="quiet">Part of Parapet's simulator. No real user or service is involved.</p>
          ${content}
        </main>
        ${raw(`<script>${refreshScript}</script>`)}
      </body>
    </html>`;
  return new Response(document.toString(), { status, headers });
}
