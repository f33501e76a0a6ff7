#import "theme.typ": *

#let tick(body) = text(size: 7pt, fill: muted, body)

// Grid lines and their labels around `draw(width, y)`, where `y` places a value.
#let plot(axis, height, draw) = pad(left: 34pt, top: 4pt, layout(size => {
  block(width: size.width, height: height + 13pt, {
    for (index, label) in axis.labels.enumerate() {
      let y = height * (1 - index / (axis.labels.len() - 1))
      place(dy: y, line(length: 100%, stroke: 0.5pt + if index == 0 { edge } else { rule }))
      place(dx: -44pt, dy: y - 2.5pt, box(width: 39pt, align(right, tick(label))))
    }
    draw(size.width, value => height * (1 - value / axis.max))
  })
}))

#let funnel(data) = block(breakable: false, grid(
  columns: (120pt, 1fr),
  row-gutter: 9pt,
  align: horizon,
  ..for (stage, colour) in data.stages.zip((accent.lighten(65%), accent.lighten(35%), accent)) {
    (
      stack(spacing: 4.5pt, strongly(stage.label), small(stage.detail)),
      layout(size => grid(
        columns: 2,
        column-gutter: if stage.share > 0 { 7pt } else { 0pt },
        if stage.share > 0 {
          let width = calc.max(2pt, (size.width - 64pt) * stage.share)
          rect(width: width, height: 19pt, radius: 2pt, fill: colour)
        },
        text(size: 11.5pt, strongly(stage.text)),
      )),
    )
  },
))

#let column-chart(data) = block(breakable: false, above: 20pt, {
  text(size: 8.5pt, strongly(data.title))
  h(1fr)
  data.legend.map(one => small(marked(one.severity, one.label))).join(h(10pt))
  plot(data.axis, 88pt, (width, y) => {
    let step = width / calc.max(1, data.columns.len())
    let thickness = calc.min(step * 0.7, 28pt)
    for (index, column) in data.columns.enumerate() {
      let middle = step * (index + 0.5)
      let sum = 0
      for (value, series) in column.values.zip(data.legend).filter(pair => pair.first() > 0) {
        sum += value
        let bar = rect(width: thickness, height: y(0) - y(value), fill: marks.at(series.severity))
        place(dx: middle - thickness / 2, dy: y(sum), bar)
      }
      place(dx: middle - 20pt, dy: y(0) + 6pt, box(width: 40pt, align(center, tick(column.label))))
    }
  })
})

// The line stops at a day without a value, and never bridges it.
#let trend(data, first, last) = block(breakable: false, {
  block(below: 8pt, text(size: 8.5pt, strongly(data.title)))
  plot(data.axis, 52pt, (width, y) => {
    let step = width / data.values.len()
    let days = data.values.enumerate()
    for (index, value) in days.filter(day => day.last() == none) {
      place(dx: step * index, rect(width: step, height: y(0), fill: edge.transparentize(82%)))
    }
    let runs = days.map(((index, value)) => if value != none { (step * (index + 0.5), y(value)) })
    for points in runs.split(none).filter(run => run.len() > 0) {
      let (x, y) = points.last()
      let stroke = (paint: accent, thickness: 1.3pt, join: "round", cap: "round")
      place(curve(stroke: stroke, curve.move(points.first()), ..points.slice(1).map(curve.line)))
      place(dx: x - 1.6pt, dy: y - 1.6pt, circle(radius: 1.6pt, fill: accent))
    }
    place(dy: y(0) + 6pt, tick(first))
    place(right, dy: y(0) + 6pt, tick(last))
  })
})

#let trends(data) = block(above: 18pt, breakable: false, grid(
  columns: (1fr, 1fr),
  column-gutter: 22pt,
  row-gutter: 14pt,
  ..data.trends.map(one => trend(one, data.first, data.last)),
))
