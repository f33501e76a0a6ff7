// The page, the letterhead and the title around a `PdfDocument`'s blocks.
#import "blocks.typ": blocks
#import "theme.typ": *

#let data = json(bytes(sys.inputs.document))
#let provider = data.provider
#let logo = sys.inputs.at("logo", default: none)

#set document(title: data.type + ": " + data.footer, author: if provider == none { () } else { provider })
// Without `fallback`, no font of the machine is ever chosen. Ligatures would spoil copied text.
#set text(font: fonts, fallback: false, size: 9.5pt, fill: ink, lang: "en", ligatures: false)
#set par(leading: 0.68em, spacing: 11pt)
#show heading: set text(size: 12.5pt, weight: bold)
#show heading: set block(above: 25pt, below: 11pt)

// A line may break between boxes, and they add no character to what is copied.
#show regex("\S{28,}|(?: [[:punct:]]+){14,}"): run => {
  run.text.clusters().chunks(7).map(chunk => box(chunk.join())).join()
}

#set page(
  paper: "a4",
  margin: (x: 54pt, top: 56pt, bottom: 68pt),
  footer: context small(grid(
    columns: (1fr, auto),
    column-gutter: 24pt,
    (provider, data.footer).filter(part => part != none).join(" · "),
    counter(page).display((number, total) => [Page #number of #total], both: true),
  )),
)

#if logo != none or provider != none {
  block(below: 30pt, stroke: (bottom: 0.5pt + rule), inset: (bottom: 14pt), grid(
    columns: (auto, 1fr),
    column-gutter: if logo == none { 0pt } else { 20pt },
    align: (left + horizon, horizon + if logo == none { left } else { right }),
    if logo != none {
      context {
        let width = calc.min(170pt, measure(image(logo, height: 36pt)).width)
        image(logo, width: width)
      }
    },
    text(size: 11pt, strongly(provider)),
  ))
}

#block(below: 12pt, text(size: 10.5pt, fill: accent, strongly(data.type)))
#block(below: 12pt, par(leading: 9pt, text(
  size: if data.title.len() > 34 { 19pt } else { 25pt },
  tracking: -0.02em,
  strongly(data.title),
)))
#if data.subtitle != "" { block(text(size: 13pt, fill: muted, data.subtitle)) }

#for one in data.blocks { blocks.at(one.kind)(one) }
