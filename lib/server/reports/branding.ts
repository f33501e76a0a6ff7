import { readBranding, readLogo, saveBranding, saveLogo } from "@/lib/db/reports/branding";
import { isProblem, problem } from "@/lib/model/problem";
import type { Branding, Logo } from "@/lib/model/reports/branding";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { pdfWorker } from "@/lib/server/core/pdf/render";
import { damagedLogo, logoFrom } from "./logo";

export function currentBranding({ db }: Context): Promise<Branding> {
  return readBranding(db);
}

async function change(
  { db, note }: Context,
  after: Pick<Branding, "name"> | Pick<Branding, "logoId">,
): Promise<Branding> {
  const before = await readBranding(db);
  await note({ details: { before, after: { ...before, ...after } } });
  await saveBranding(db, after);
  return readBranding(db);
}

export function setProviderName(context: Context, name: string | null): Promise<Branding> {
  return change(context, { name });
}

/** Puts it in a PDF now, so that it cannot make every report fail later. */
async function checkDrawable(context: Context, logo: Logo): Promise<void> {
  const madeAt = toIso(context.now());
  const document = { type: "Trial", title: "Logo", subtitle: "", footer: "", madeAt, blocks: [] };
  const draw = (one: Logo | null): Promise<unknown> =>
    context.workers.run(context, pdfWorker, () =>
      Promise.resolve({ document, provider: null, logo: one }),
    );
  try {
    await draw(logo);
  } catch (error) {
    if (isProblem(error)) throw error;
    // The logo is the cause only if the same page can be made without it.
    await draw(null);
    throw damagedLogo();
  }
}

export async function setLogo(context: Context, bytes: Logo["bytes"]): Promise<Branding> {
  const logo = logoFrom(bytes);
  await checkDrawable(context, logo);
  return change(context, { logoId: await saveLogo(context.db, logo) });
}

export function clearLogo(context: Context): Promise<Branding> {
  return change(context, { logoId: null });
}

export async function logoImage({ db }: Context, id: string | undefined): Promise<Response> {
  const logoId = id ?? (await readBranding(db)).logoId;
  const logo = logoId === null ? undefined : await readLogo(db, logoId);
  if (!logo) throw problem(404, "There is no such logo.");
  const type = logo.format === "png" ? "image/png" : "image/jpeg";
  return new Response(logo.bytes, { headers: { "Content-Type": type } });
}
