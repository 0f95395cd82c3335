// Runs at the end of a report's page, uses it as a reader would, and leaves what it saw for compare_test.cpp.
addEventListener("load", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const choose = (id, value) => {
    byId(id).value = value;
    byId(id).dispatchEvent(new Event("input"));
  };
  const box = byId("stage").getBoundingClientRect();
  byId("stage").dispatchEvent(new PointerEvent("pointermove", {
    buttons: 1, clientX: box.left + 0.25 * box.width, clientY: box.top + 0.5 * box.height }));
  const seen = {
    title: document.title,
    scene: byId("scene").textContent,
    materials: all("#materials bdi").map((node) => node.textContent),
    readout: byId("readout").textContent,
    clip: getComputedStyle(byId("left-side")).clipPath,
    scripts: all("script").length,
    widths: all("img").map((image) => image.naturalWidth),
    picture: views.reference.picture,
    rows: all("#figures tr").map((row) => [...row.children].map((cell) => cell.textContent)),
    points: all("#tradeoff circle").length,
    curves: all("#response polyline").map((curve) => curve.points.length),
    broken: all("svg").some((svg) => /NaN|Infinity/.test(svg.innerHTML)),
    overflows: document.documentElement.scrollWidth > innerWidth,
  };
  all("#gallery button").at(-1).click();
  choose("mode", "error");
  seen.tag = byId("left-tag").textContent;
  const map = all("#left-side canvas")[0];
  seen.middle = [...map.getContext("2d").getImageData(map.width / 2, map.height / 2, 1, 1).data];
  document.documentElement.replaceChildren(JSON.stringify(seen).replace(/[<>&]/g, (letter) => (
    `\\u00${letter.charCodeAt(0).toString(16)}`)));
});
