// Says which of the fonts have each of the given characters.
#import "theme.typ": bold, fonts

// A font with `covers` leaves no placeholder for a character that it lacks, so that has no size.
#let has(font, character) = (400, bold).all(weight => {
  let size = measure(text(
    font: ((name: font, covers: regex(".")),),
    fallback: false,
    weight: weight,
    top-edge: "bounds",
    bottom-edge: "bounds",
    character,
  ))
  size.width > 0pt or size.height > 0pt
})

#let characters = json(bytes(sys.inputs.characters))
#context [#metadata(characters.map(one => fonts.filter(font => has(font, one)))) <fonts>]
