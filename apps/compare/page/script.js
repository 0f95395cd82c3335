// Draws the report that formats.cpp put in the page. Text enters the document only as text nodes, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const { reference, views } = report;
const scored = reference.noise !== null;  // nothing is relative to a black reference

// Okabe and Ito's colours, which colour-blind readers can tell apart.
const colors = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00"];
const grey = "#9ea5b0";
const methods = Object.entries(report.methods).map(([name, figures], i) => (
  { name, color: name === "none" ? grey : colors[i % colors.length], ...figures }));
const gathers = methods.filter((method) => method.name !== "none");

function make(tag, attributes = {}, ...children) {
  const [, inSvg, name] = tag.match(/(svg:)?(.*)/);
  const node = document.createElementNS(inSvg ? byId("response").namespaceURI : document.body.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const percentTo = (digits) => (value) => (value === null ? "–" : `${(100 * value).toFixed(digits)}%`);
const [percent, finePercent] = [percentTo(1), percentTo(2)];
const signed = (value) => `${value <= -0.0005 ? "−" : "+"}${percent(Math.abs(value))}`;
const bias = (energy) => (energy === null ? "–" : signed(energy - 1));
const ms = (value) => `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
const seconds = (value, { response }) => (
  value !== null ? `${value.toFixed(2)} s` : response.length > 0 ? "not settled" : "–");
const least = (list, key) => list.reduce((best, each) => (each[key] < best[key] ? each : best), list[0]);
const labelled = ({ name, color }) => [make("span", { class: "dot", style: `background: ${color}` }), name];

function caption(name) {
  const method = report.methods[name];
  if (!method) return scored ? `noise ${percent(reference.noise)}` : "black";
  return `${scored ? `error ${percent(method.error)} · ` : ""}${ms(method.frame_ms)}`;
}

// ---- Words and tables ----

function summary() {
  if (!scored) return "The reference is black, so any light that a method shows is a leak.";
  if (gathers.length === 0) return "";
  const describe = (method) => `${percent(method.error)} error at ${ms(method.frame_ms)} a frame`;
  const [closest, fastest] = [least(gathers, "error"), least(gathers, "frame_ms")];
  if (gathers.length === 1) return `“${closest.name}” has ${describe(closest)}.`;
  if (closest === fastest) return `“${closest.name}” is both closest and fastest: ${describe(closest)}.`;
  return `“${closest.name}” is closest: ${describe(closest)}. “${fastest.name}” is fastest: ${describe(fastest)}.`;
}

function writeWords() {
  document.title = `${report.scene} · Lambent comparison`;
  byId("scene").textContent = report.scene;
  byId("summary").textContent = summary();
  byId("setup").textContent = [
    `${report.width}×${report.height}`,
    `${report.frames} frames ${report.warmup ? `after ${report.warmup} of warm-up` : "from a cold start"}`,
    `reference of ${reference.samples} samples a pixel`, report.device, `Lambent ${report.version}`].join(" · ");
  byId("noise").textContent = !scored ? "" :
    `The reference is itself noisy: the two halves of its ${reference.samples} samples put its error at ` +
    `${finePercent(reference.noise)} and its dark error at ${finePercent(reference.dark_noise)}. A perfect ` +
    "method would score about that, so smaller differences mean little. Four times the --samples halves it.";
  byId("command").textContent = report.command;
  byId("notes").append(...report.notes.map((note) => make("li", {}, note)));
}

function fillTable(id, headings, rows) {
  byId(id).append(make("tr", {}, ...headings.map((heading) => make("th", {}, ...[heading].flat()))),
                  ...rows.map((cells) => make("tr", {}, ...cells)));
}

function writeFigures() {
  const scores = [["Error", "error", percent], ["Dark error", "dark_error", percent], ["Brightness", "energy", bias]];
  const columns = [
    ...(scored ? scores : [["Brightest pixel", "brightest", (value) => value.toPrecision(2)]]),
    ["Frame", "frame_ms", ms], ["GI", "gi_ms", ms], ["GI memory", "gi_memory_mib", (mib) => `${mib.toFixed(0)} MiB`],
    ["Response", "response_s", seconds], ["Flicker", "flicker", finePercent]];
  const isBest = (method, key) => gathers.length > 1 && /error|_ms/.test(key) && method === least(gathers, key);
  fillTable("figures", ["Method", ...columns.map(([heading]) => heading)], methods.map((method) => [
    make("td", {}, ...labelled(method)),
    ...columns.map(([, key, spell]) => (
      make("td", isBest(method, key) ? { class: "best" } : {}, spell(method[key], method))))]));
}

function writeMaterials() {
  byId("by-material").hidden = !scored || report.materials.length === 0;
  const headings = ["Material", "Share of the view", "Reference's noise", ...methods.map(labelled)];
  fillTable("materials", headings, report.materials.map((material) => [
    make("td", {}, make("bdi", {}, material.name)),
    make("td", {}, percent(material.share)),
    make("td", {}, percent(material.noise)),
    ...Object.values(material.methods).map(({ error, energy }) => (
      make("td", {}, percent(error), make("small", {}, bias(energy)))))]));
}

// ---- Charts ----

const plot = { left: 56, right: 540, top: 34, bottom: 284 };

// An axis is its ticks, and the scale on which they are placed.
function linearAxis(low, high) {
  const rough = (high - low || 1) / 6;
  const step = [1, 2, 5, 10].map((m) => m * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step - 1e-6) - first, 1) + 1;
  return { ticks: Array.from({ length }, (_, i) => (first + i) * step), scale: (value) => value };
}

function logAxis(low, high) {
  const tick = (i) => [1, 2, 5][i % 3] * 10 ** (Math.floor(i / 3) - 4);
  const all = Array.from({ length: 40 }, (_, i) => tick(i));
  const first = Math.max(all.findLastIndex((value) => value < low), 0);
  const last = Math.max(all.findIndex((value) => value > high), first + 1);
  return { ticks: all.slice(first, last + 1), scale: (value) => Math.log(Math.max(value, all[first])) };
}

// Draws the grid, and returns the ways from values to the page. The vertical axis is in percent.
function drawAxes(svg, across, up, xTitle, yTitle) {
  const place = ({ ticks, scale }, from, to) => (value) => (
    from + (to - from) * (scale(value) - scale(ticks[0])) / (scale(ticks.at(-1)) - scale(ticks[0])));
  const [x, y] = [place(across, plot.left, plot.right), place(up, plot.bottom, plot.top)];
  const round = (value) => `${Number(value.toPrecision(6))}`;
  for (const tick of across.ticks) {
    svg.append(make("svg:path", { class: "grid", d: `M${x(tick)} ${plot.top}V${plot.bottom}` }),
               text(x(tick), plot.bottom + 17, "middle", round(tick)));
  }
  for (const tick of up.ticks) {
    svg.append(make("svg:path", { class: "grid", d: `M${plot.left} ${y(tick)}H${plot.right}` }),
               text(plot.left - 8, y(tick) + 4, "end", `${round(100 * tick)}%`));
  }
  svg.append(text((plot.left + plot.right) / 2, plot.bottom + 36, "middle", xTitle), text(12, 20, "start", yTitle));
  return [x, y];
}

function text(x, y, anchor, words, color) {
  return make("svg:text", { x, y, "text-anchor": anchor, style: color ? `fill: ${color}` : "" }, words);
}

function band(top, bottom) {
  return make("svg:path", { class: "band", d: `M${plot.left} ${top}H${plot.right}V${bottom}H${plot.left}Z` });
}

function drawTradeoff() {
  const svg = byId("tradeoff");
  svg.parentNode.hidden = !scored;
  if (!scored) return;
  const errors = [reference.noise, ...methods.map((method) => method.error)];
  const across = linearAxis(0, 1.15 * Math.max(...methods.map((method) => method.frame_ms)));
  const up = logAxis(0.8 * Math.min(...errors), Math.max(...errors));
  const [x, y] = drawAxes(svg, across, up, "milliseconds a frame", "error");
  svg.append(band(y(reference.noise), plot.bottom), text(plot.left + 8, plot.bottom - 5, "start", "reference's noise"));
  const dots = methods.map((method) => ({ x: x(method.frame_ms), y: y(method.error), width: 12 }));
  const taken = [...dots];
  methods.forEach(({ name, color }, i) => {
    const label = placeLabel(dots[i], 7 * name.length, taken);
    taken.push(label);
    const tip = make("svg:title", {}, `${name} · ${caption(name)}`);
    svg.append(make("svg:circle", { cx: dots[i].x, cy: dots[i].y, r: 5.5, fill: color }, tip),
               text(label.x, label.y + 4, "middle", name, color));
  });
}

// The nearest free place about a dot. Boxes are given by their centres, and are one line high.
function placeLabel(dot, width, taken) {
  const [line, aside] = [13, width / 2 + 9];
  const places = [[aside, 0], [-aside, 0], ...[-1, 1, -2, 2, -3, 3].map((lines) => [0, lines * (line + 2)])]
    .map(([dx, dy]) => ({ x: dot.x + dx, y: dot.y + dy, width }));
  const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < line;
  return places.find((place) => !taken.some((other) => overlap(place, other))) ?? places[0];
}

function drawResponse() {
  const svg = byId("response");
  const points = methods.flatMap((method) => method.response);
  svg.parentNode.hidden = points.length === 0;
  if (points.length === 0) return;
  const shares = points.map(([, share]) => share);
  const settled = Math.max(...methods.map((method) => method.response_s ?? Infinity));
  const across = linearAxis(0, Math.min(3 * settled, Math.max(...points.map(([time]) => time))));
  const up = linearAxis(Math.min(0, ...shares), Math.max(1.05, ...shares));
  const [x, y] = drawAxes(svg, across, up, "seconds after the switch", "share of the change");
  svg.append(band(y(1.05), y(0.95)));
  methods.forEach(({ name, color, response, response_s }, i) => {
    const shown = response.filter(([time]) => time <= 1.001 * across.ticks.at(-1));
    const corners = shown.map(([time, share]) => `${x(time)},${y(share)}`).join(" ");
    svg.append(make("svg:polyline", { class: "curve", stroke: color, points: corners }),
               text(plot.right - 10, plot.bottom - 16 * (methods.length - i) + 6, "end",
                    `${name}: ${seconds(response_s, { response })}`, color));
  });
}

// ---- Pictures ----

const blocksAcross = Math.ceil(report.width / report.block);
const picture = (name) => make("img", { src: views[name].picture, alt: `The scene by “${name}”` });

// White where right, red where too bright and blue where too dark.
function errorMap(name) {
  const canvas = make("canvas", { width: report.width, height: report.height, "aria-label": `The error of “${name}”` });
  const map = new ImageData(report.width, report.height);
  const range = Number(byId("range").value);
  for (let i = 0; i < report.width * report.height; ++i) {
    const t = 255 * views[name].permille[blockAt(i % report.width, i / report.width)] / range;
    map.data[4 * i] = 255 + t;  // the array clamps
    map.data[4 * i + 1] = 255 - Math.abs(t);
    map.data[4 * i + 2] = 255 - t;
    map.data[4 * i + 3] = 255;
  }
  canvas.getContext("2d").putImageData(map, 0, 0);
  return canvas;
}

function blockAt(x, y) {
  return Math.floor(y / report.block) * blocksAcross + Math.floor(x / report.block);
}

function drawSides() {
  for (const side of ["left", "right"]) {
    const name = byId(side).value;
    byId(`${side}-side`).replaceChildren(byId("mode").value === "error" ? errorMap(name) : picture(name));
    byId(`${side}-tag`).textContent = `${name} · ${caption(name)}`;
  }
}

function drawGallery() {
  byId("gallery").replaceChildren(...[{ name: "reference", color: "#fff" }, ...methods].map((each) => {
    const figures = make("span", { class: "dim" }, ` · ${caption(each.name)}`);
    const card = make("button", { title: "Show it in the wipe" },
                      make("span", { class: "caption" }, ...labelled(each), figures),
                      picture(each.name), ...(scored ? [errorMap(each.name)] : []));
    card.addEventListener("click", () => {
      byId(each.name === "reference" ? "right" : "left").value = each.name;
      drawSides();
      byId("viewer").scrollIntoView({ behavior: "smooth" });
    });
    return card;
  }));
}

function placeWipe() {
  const stage = byId("stage");
  stage.style.setProperty("--wipe", `${byId("wipe").value}%`);
  stage.style.setProperty("--zoom", byId("zoom").value);
  stage.classList.toggle("zoomed", byId("zoom").value !== "1");
}

// The zoom is about the point under the mouse, so that is the same pixel at every zoom.
function followPointer(event) {
  const box = byId("stage").getBoundingClientRect();
  const [u, v] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]
    .map((share) => Math.min(Math.max(share, 0), 0.9999));
  if (event.buttons & 1) {
    byId("wipe").value = 100 * u;
    placeWipe();
  } else {
    byId("stage").style.setProperty("--origin", `${100 * u}% ${100 * v}%`);
  }
  const [x, y] = [Math.floor(u * report.width), Math.floor(v * report.height)];
  const compared = scored ? [byId("left").value, byId("right").value].filter((name) => name !== "reference") : [];
  const material = report.materials[report.block_materials[blockAt(x, y)]];
  byId("readout").replaceChildren(
    [`${x},${y}`, ...compared.map((name) => `${name} ${signed(views[name].permille[blockAt(x, y)] / 1000)}`)].join(" · "),
    ...(material ? [" · ", make("bdi", {}, material.name)] : []));
}

function setUpViewer() {
  document.body.style.setProperty("--aspect", report.width / report.height);
  for (const side of ["left", "right"]) byId(side).append(...Object.keys(views).map((name) => new Option(name)));
  byId("right").value = "reference";
  byId("mode").disabled = byId("range").disabled = !scored;
  for (const id of ["left", "right", "mode", "range"]) byId(id).addEventListener("input", drawSides);
  for (const id of ["wipe", "zoom"]) byId(id).addEventListener("input", placeWipe);
  for (const type of ["pointerdown", "pointermove"]) byId("stage").addEventListener(type, followPointer);
  byId("range").addEventListener("input", drawGallery);
  drawSides();
  placeWipe();
}

writeWords();
writeFigures();
writeMaterials();
drawTradeoff();
drawResponse();
drawGallery();
setUpViewer();
