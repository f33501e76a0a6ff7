"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { SettingsPage, SettingsSection } from "@/components/settings/settings-page";
import { Button } from "@/components/ui/button";
import { Loading } from "@/components/ui/empty-state";
import { errorSentence, fieldErrorsOf } from "@/components/ui/field-errors";
import { FileChooser } from "@/components/ui/file-chooser";
import { Form, SubmitButton } from "@/components/ui/form";
import { TextField } from "@/components/ui/labelled-field";
import { Failure } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { useForm } from "@/components/ui/use-form";
import {
  changeBranding,
  getBranding,
  getLogo,
  removeLogo,
  uploadLogo,
} from "@/lib/api/reports/branding";
import { urlOf } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { limits } from "@/lib/model/limits";
import { brandingChange, type Branding } from "@/lib/model/reports/branding";

const maxSize = `${limits.logoBytes / 1024 / 1024} MB`;

/** The top of a report's first page. It has the PDF's colours in both themes. */
function Preview({ name, logoId }: Branding): ReactNode {
  return (
    <figure
      aria-label="Preview"
      className="max-w-2xl rounded-lg border bg-[#fff] p-6 text-[#151922] sm:p-10"
    >
      {(name !== null || logoId !== null) && (
        <div className="mb-8 flex items-center justify-between gap-6 border-b border-[#e3e6eb] pb-4">
          {logoId !== null && (
            <img
              alt="Your logo"
              src={urlOf(getLogo, { query: { id: logoId } })}
              className="h-10 max-w-[35%] object-contain object-left"
            />
          )}
          <p className="min-w-0 font-semibold wrap-anywhere">{name}</p>
        </div>
      )}
      <p className="font-semibold text-[#2c52d4]">Security report</p>
      <p className="text-display font-semibold">Customer’s name</p>
      <p className="text-lead text-[#596373]">Month</p>
    </figure>
  );
}

async function sendLogo(file: File | null): Promise<Branding> {
  if (file === null) return call(removeLogo, {});
  if (file.size > limits.logoBytes) throw new Error(`The logo is past the limit of ${maxSize}.`);
  return call(uploadLogo, { body: new Uint8Array(await file.arrayBuffer()) });
}

function Editor({ name, logoId }: Branding): ReactNode {
  const client = useQueryClient();
  const saved = (message: string, branding: Branding): void => {
    client.setQueryData(queryKeyOf(getBranding, {}), branding);
    toast(message, { id: "branding" });
  };
  const form = useForm({
    schema: brandingChange,
    defaultValues: { name: name ?? "" },
    onSubmit: async (body) => saved("Name saved", await call(changeBranding, { body })),
  });
  const logo = useMutation({
    mutationFn: sendLogo,
    onSuccess: (branding, file) => saved(file ? "Logo saved" : "Logo removed", branding),
  });
  const unavailable = logo.isPending && "The logo is being saved.";
  return (
    <>
      <SettingsSection
        title="Name"
        description="Your organisation’s, at the top and foot of each report and case write-up."
      >
        <Form
          form={form}
          label="Name"
          className="max-w-sm space-y-3"
          footer={<SubmitButton form={form}>Save name</SubmitButton>}
        >
          <TextField label="Provider’s name" {...form.field("name", "The name")} />
        </Form>
      </SettingsSection>
      <SettingsSection title="Logo" description="It is printed on white, up to 13 mm high.">
        <div className="max-w-2xl space-y-3">
          <FileChooser
            accepts={`PNG or JPEG, up to ${maxSize} and ${limits.logoPixels / 1e6} megapixels`}
            unavailable={unavailable}
            onChoose={([file]) => file && logo.mutate(file)}
          />
          <Failure>
            {errorSentence(fieldErrorsOf(logo.error), "logo", "The logo") ?? logo.error?.message}
          </Failure>
          {logoId !== null && (
            <Button unavailable={unavailable} onClick={() => logo.mutate(null)}>
              Remove logo
            </Button>
          )}
        </div>
      </SettingsSection>
      <SettingsSection
        title="Preview"
        description="A report that has been made keeps the name and logo that it was made with."
      >
        <Preview name={form.values.name.trim() || null} logoId={logoId} />
      </SettingsSection>
    </>
  );
}

export function BrandingScreen(): ReactNode {
  // Not kept between visits, so that the form never starts from a name that has since changed.
  const { data, error, refetch } = useApiQuery(getBranding, {}, { gcTime: 0 });
  return (
    <SettingsPage title="Branding">
      {error && <ReadFailure what="the branding" reason={error.message} onRetry={refetch} />}
      {data ? <Editor {...data} /> : !error && <Loading>Loading…</Loading>}
    </SettingsPage>
  );
}
