// One function for each kind of `Block`. A string from the data is always shown as plain text.
#import "charts.typ": column-chart, funnel, trends
#import "theme.typ": *

#let hairline = 0.5pt + rule

// Long text must be free to go on to the next page, or its end would be cut off.
#let is-long(data) = json.encode(data, pretty: false).len() > 1500

#let notice(data) = block(
  width: 100%,
  fill: caution-soft,
  radius: 4pt,
  inset: (x: 11pt, y: 9pt),
  text(size: 8.5pt, fill: caution, data.text),
)

#let tiles(data) = block(above: 18pt, grid(
  columns: (1fr,) * data.tiles.len(),
  column-gutter: 8pt,
  ..data.tiles.map(tile => block(width: 100%, fill: sunken, radius: 5pt, inset: 11pt, stack(
    spacing: 10pt,
    text(size: 8.5pt, tile.label),
    text(size: 23pt, strongly(toned(tile))),
    text(size: 7.5pt, fill: muted, tile.detail),
  ))),
))

#let steps(data) = grid(
  columns: (31pt, 1fr, auto),
  align: (left, left, right),
  inset: (column, _) => (y: 9pt, left: if column == 2 { 16pt } else { 0pt }),
  stroke: (_, row) => if row > 0 { (top: hairline) },
  ..for (index, step) in data.steps.enumerate() {
    let number = align(center + horizon, text(fill: accent, strongly(str(index + 1))))
    (
      circle(radius: 10pt, inset: 0pt, fill: accent-soft, number),
      strongly(step.title) + linebreak() + text(size: 9pt, fill: muted, step.why),
      text(size: 9pt, step.reach),
    )
  },
)

#let cell(data) = {
  if "severity" in data { marked(data.severity, data.text) } else { toned(data) }
  if data.at("detail", default: "") != "" { linebreak() + small(data.detail) }
}

#let figures(data) = {
  set text(size: 9pt)
  set par(leading: 0.55em)
  block(breakable: is-long(data.rows), table(
    columns: (1fr,) + (auto,) * (data.head.len() - 1),
    align: (column, _) => if column == 0 { left } else { right },
    inset: (column, _) => (y: 6.5pt, left: if column == 0 { 0pt } else { 24pt }, right: 0pt),
    stroke: (_, row) => (bottom: if row == 0 { 0.5pt + edge } else { hairline }),
    table.header(..data.head.map(small)),
    ..data.rows.flatten().map(one => table.cell(breakable: is-long(one), cell(one))),
  ))
}

#let entries(data) = for (index, entry) in data.entries.enumerate() {
  block(
    breakable: is-long(entry),
    above: 10pt,
    inset: (top: if index > 0 { 10pt } else { 2pt }),
    stroke: if index > 0 { (top: hairline) },
    grid(
      columns: (58pt, 1fr),
      text(size: 8.5pt, baseline: 0.7pt, marked(entry.severity, entry.severityLabel)),
      {
        grid(
          columns: (1fr, auto),
          column-gutter: 14pt,
          strongly(entry.title), text(size: 8.5pt, baseline: 0.7pt, toned(entry.status)),
        )
        block(above: 6.5pt, small(entry.facts))
        if "paragraph" in entry { block(above: 8pt, text(size: 9pt, entry.paragraph)) }
      },
    ),
  )
}

#let bullets(bodies) = list(marker: text(fill: edge, "•"), spacing: 7.5pt, tight: false, ..bodies)

#let item(data) = {
  for span in data.spans {
    if span.isCode { text(font: ("Geist Mono",) + fonts, size: 0.92em, span.text) } else { span.text }
  }
  if data.more.len() > 0 { block(above: 7pt, text(size: 8.5pt, bullets(data.more.map(item)))) }
}

#let labelled(items, ..style) = grid(
  ..style,
  ..for one in items {
    (text(size: 8.5pt, fill: muted, baseline: 0.5pt, one.at("label", default: "")), item(one))
  },
)

#let facts(data) = block(
  above: 20pt,
  fill: sunken,
  radius: 5pt,
  inset: 14pt,
  labelled(data.items, columns: (64pt, 1fr), row-gutter: 9pt),
)

#let timeline(data) = text(size: 9pt, labelled(
  data.items,
  columns: (148pt, 1fr),
  inset: (y: 6.5pt),
  stroke: (_, row) => if row > 0 { (top: hairline) },
))

#let blocks = (
  heading: data => heading(data.text),
  lead: data => block(above: 24pt, par(leading: 0.55em, text(size: 14pt, data.text))),
  paragraph: data => par(text(size: 10pt, data.text)),
  intro: data => block(sticky: true, par(text(size: 10pt, data.text))),
  colophon: data => block(above: 26pt, small(data.text)),
  caption: data => block(above: 10pt, small(data.text)),
  notice: notice,
  pageBreak: _ => pagebreak(weak: true),
  tiles: tiles,
  steps: steps,
  funnel: funnel,
  columns: column-chart,
  trends: trends,
  table: figures,
  entries: entries,
  facts: facts,
  list: data => bullets(data.items.map(item)),
  timeline: timeline,
)
