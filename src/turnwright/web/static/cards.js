// Characters' cards, the full sheet, and the game master's overrides.

import { call } from "./api.js";
import { $, button, closeDialog, dialog, draw, entry, filePicker, guarded, h, select, spaced } from "./dom.js";
import { give, quoted, seat } from "./seat.js";

function worded({ value, hidden }) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return [value ?? []].flat().join(", ") || (hidden && value === null ? "?" : "none");
}

function figure(reading, second) {
  const { label, value, top, hidden } = reading;
  const bar = h("i");
  bar.style.width = `${Math.max(0, Math.min(100, (100 * value) / top))}%`;
  return h(
    second ? "div.reading.second" : "div.reading",
    h("span", label, hidden && value !== null && " (hidden)"),
    h("b", worded(reading), top > 0 && h("small", ` / ${top}`)),
    top > 0 && h("div.meter", bar),
  );
}

function chips({ label, value }) {
  const words = value === true ? [label] : [value].flat().map((one, at) => (at ? "" : `${label}: `) + worded({ value: one }));
  return words.map((word) => h("span.chip", spaced(word)));
}

function card({ name, section, side, acting, bot, away, readings, tags }, place) {
  const isFigure = ({ value }) => typeof value === "number" || value === null;
  const meters = readings.filter(({ top }) => top > 0);
  const yours = seat.view.role === "player" && seat.view.characters.includes(name);
  const notes = [side, bot && "bot", yours && "you"].filter(Boolean).join(" · ");
  const character = section === "characters";
  return h(
    `article.panel.card.${acting ? "acting" : ""}.${away ? "away" : ""}.${character ? "" : "shared"}`,
    h("h2", button(name, () => showSheet(name)), character && h("small", acting ? `${place} · acting` : place)),
    notes && h("small", notes),
    readings.filter(isFigure).map((reading) => figure(reading, meters.indexOf(reading) > 0)),
    readings.filter((one) => !isFigure(one)).map(chips),
    tags.map((tag) => h("span.chip.warm", tag)),
  );
}

export function showCards({ cards, characters }) {
  const shared = cards.filter(({ section }) => section !== "characters").length;
  draw($("cards"), [cards, characters], () => cards.map((one, at) => card(one, at - shared + 1)));
}

function valueRow(reading) {
  const { path, label, value, hidden, writable } = reading;
  const name = h("th", { scope: "row" }, label);
  if (seat.view.role !== "master") return h("tr", name, h("td", spaced(worded(reading))));
  const set = (typed) => give(`set ${quoted(path)} ${typed}`);
  const listed = (text) => JSON.stringify(text.split(",").map((item) => item.trim()).filter(Boolean));
  const change = ({ target }) =>
    set(typeof value === "boolean" ? target.checked : Array.isArray(value) ? listed(target.value) : target.value).catch((refusal) => {
      Object.assign(target, { value: target.defaultValue, checked: target.defaultChecked });
      throw refusal;
    });
  const type = { boolean: "checkbox", number: "number" }[typeof value];
  const shown = Array.isArray(value) ? value.join(", ") : worded(reading);
  const input = h("input", { type, value: shown, checked: value === true, "aria-label": path, onchange: guarded(change) });
  const toggle = button(hidden ? "Show" : "Hide", () => give(`${hidden ? "show" : "hide"} ${quoted(path)}`), "quiet");
  toggle.setAttribute("aria-label", `${toggle.textContent} ${path}`);
  return h("tr", name, h("td", writable ? input : worded(reading), " ", toggle));
}

function powers({ name, tags, away }) {
  const rounds = h("input", { type: "number", min: 1, "aria-label": "Rounds that it lasts", placeholder: "Rounds" });
  const tag = entry("A condition", "Tag", (text) => give(`tag ${quoted(name)} ${quoted(text)} ${rounds.value}`));
  tag.firstChild.after(rounds);
  const own = tags.filter((text) => !away || !["withdrawn", "removed"].includes(text));
  return [
    tag,
    seat.view.dice_powers && entry("Their next faces, such as 6 6", "Choose", (faces) => give(`choose ${quoted(name)} ${faces}`)),
    h(
      "div.row",
      own.map((text) => button(`End ${text}`, () => give(`untag ${quoted(name)} ${quoted(text)}`))),
      seat.view.dice_powers && button("Reroll their last dice", () => give(`reroll ${quoted(name)}`).then(closeDialog)),
      button("Take out of the encounter", () => give(`remove ${quoted(name)}`).then(closeDialog)),
    ),
  ];
}

let sheet = null; // the open one

async function fillSheet({ area, only }) {
  const cards = (await call("GET", "seat/sheet")).filter(({ name }) => !only || name === only);
  draw(area, cards, () =>
    cards.map((one) => [
      !only && h("h3", one.name),
      only && seat.view.role === "master" && one.section === "characters" && powers(one),
      h("table.values", one.readings.map((reading) => valueRow(reading))),
    ]),
  );
}

export async function showSheet(only) {
  sheet = { area: h("div.stack", { tabindex: -1 }), only };
  await fillSheet(sheet);
  dialog(only ?? "Every value", sheet.area);
}

/** An open sheet follows the table, so that nothing hidden or rewound lingers on it. */
export function refreshSheet() {
  if (sheet?.area.isConnected) fillSheet(sheet).catch(closeDialog);
}

export function showReinforcements() {
  const names = seat.view.cards.filter(({ section }) => section === "characters").map(({ name }) => [name, name]);
  const like = select(names);
  dialog(
    "Add a character",
    h("label", "With the same sheet as", like),
    entry("Their name", "Add", (name) => call("POST", "seat/copy", { like: like.value, name }).then(closeDialog)),
    filePicker("Or from a file of characters", (file) => call("POST", "seat/reinforcements", file).then(closeDialog)),
  );
}
