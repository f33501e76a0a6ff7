// The console's light colours.
#let ink = rgb("#151922")
#let muted = rgb("#596373")
#let rule = rgb("#e3e6eb")
#let edge = rgb("#8a93a1")
#let sunken = rgb("#f5f6f9")
#let accent = rgb("#2c52d4")
#let accent-soft = rgb("#edf1fe")
#let caution = rgb("#775c00")
#let caution-soft = rgb("#fbf4d5")
#let tones = (plain: ink, muted: muted, good: rgb("#17693f"), bad: rgb("#b91c30"))
#let marks = (
  critical: rgb("#cf2640"),
  high: rgb("#ee7d2b"),
  medium: rgb("#dfb81f"),
  low: rgb("#aeb6c3"),
  unknown: rgb("#596373"),
)

// Geist is shipped. The other two are part of Typst, and add Greek, Hebrew, Arabic and symbols.
#let fonts = ("Geist", "Libertinus Serif", "DejaVu Sans Mono")
#let bold = 600

#let small(body) = text(size: 8pt, fill: muted, body)
#let strongly(body) = text(weight: bold, body)
#let toned(cell) = text(fill: tones.at(cell.at("tone", default: "plain")), cell.text)
#let marked(severity, label) = {
  box(circle(radius: 2.8pt, fill: marks.at(severity)))
  h(4pt)
  label
}
