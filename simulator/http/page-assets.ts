export const styles = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
  --page: light-dark(#f4f5f7, #101317); --card: light-dark(#fff, #1a1f26);
  --text: light-dark(#171b21, #e9ecf1); --quiet: light-dark(#515b69, #a5afbd);
  --line: light-dark(#d5dae1, #363f4b); --accent: light-dark(#1d4fc4, #92b4ff);
  --alarm: light-dark(#ac1d1d, #ff9d9d); }
* { box-sizing: border-box; }
body { max-width: 30rem; margin: 0 auto; padding: 1rem; background: var(--page);
  color: var(--text); overflow-wrap: anywhere; }
h1 { margin: .75rem 0 0; font-size: 1.5rem; }
h2, h3 { margin: 0; font-size: 1rem; }
p, ul, dl { margin: .5rem 0 0; padding: 0; }
a { color: var(--accent); }
nav { display: flex; gap: 1rem; }
section { margin-top: 1rem; padding: 1rem; background: var(--card);
  border: 1px solid var(--line); border-radius: .75rem; }
li, article { display: block; margin-top: .6rem; padding-top: .6rem;
  border-top: 1px solid var(--line); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; }
dd { margin: 0; }
dt, .quiet { color: var(--quiet); }
label { display: block; margin-top: .6rem; font-weight: 500; }
input, select, button { min-height: 2.75rem; padding: 0 .75rem; font: inherit; color: inherit;
  background: var(--card); border: 1px solid var(--quiet); border-radius: .5rem; }
input, select { width: 100%; }
button { margin: .75rem .5rem 0 0; padding: 0 1.25rem; font-weight: 600; cursor: pointer; }
button.primary { background: var(--accent); border-color: var(--accent); color: var(--card); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
output { display: block; font: 600 2.25rem/1.3 ui-monospace, monospace; letter-spacing: .15em; }
[role=alert] { color: var(--alarm); font-weight: 500; }
`;

/** Fetches the page again and swaps only the parts that changed, so that focus stays where it is. */
export const refreshScript = `
function update(region, fresh) {
  const kept = [...fresh.children].map(
    (part) => [...region.children].find((old) => old.isEqualNode(part)) ?? part);
  for (const old of [...region.children]) if (!kept.includes(old)) old.remove();
  kept.forEach((part, index) => {
    if (region.children[index] !== part) region.insertBefore(part, region.children[index] ?? null);
  });
}
async function refresh() {
  const text = await fetch(location.href).then((answer) => answer.text()).catch(() => "");
  const page = new DOMParser().parseFromString(text, "text/html");
  document.getElementById("lost").hidden = page.querySelector("[data-live]") !== null;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    update(document.getElementById(fresh.id), fresh);
  }
  setTimeout(refresh, 1000);
}
if (document.querySelector("[data-live]")) setTimeout(refresh, 1000);
`;
