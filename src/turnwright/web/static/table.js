// The table's page.

import { text } from "./api.js";
import { refreshSheet, showCards, showReinforcements, showSheet } from "./cards.js";
import { $, button, closeDialog, dialog, download, draw, entry, fill, h } from "./dom.js";
import { showLog, startLog } from "./log.js";
import { showMove } from "./moves.js";
import { showRules } from "./rules.js";
import { give, seat, watch } from "./seat.js";
import { showLimits, showSignals } from "./signals.js";

const NEEDS_AGREEMENT = 428;
const FORMATS = { markdown: ["Markdown", "md"], bbcode: ["BBCode, for forums", "txt"], html: ["A web page", "html"] };

async function exportAs(format) {
  download(`${seat.view.title}.${FORMATS[format][1]}`, await text(`seat/export?format=${format}`));
}

function showMore() {
  const { role } = seat.view;
  dialog(
    "More",
    h("h3", "Export your view of the log"),
    h("div.row", Object.entries(FORMATS).map(([format, [label]]) => button(label, () => exportAs(format)))),
    role !== "spectator" && [
      h("h3", "Type a command"),
      entry("Any command that the terminal takes", "Send", (line) => give(line).then(closeDialog)),
    ],
  );
}

const tools = ({ role, undo }) => [
  role === "master" && undo && button("Undo", () => give("undo"), "quiet"),
  role === "master" && button("Add", showReinforcements, "quiet", { "aria-label": "Add a character" }),
  button("Sheet", () => showSheet(), "quiet"),
  button("Rules", () => showRules(), "quiet"),
  button("Export", () => exportAs("markdown"), "quiet"),
  button("More", showMore, "quiet"),
];

function composer() {
  const secret = h("input", { type: "checkbox" });
  const dice = entry("Dice, as 2d6+1", "Roll", (dice) => give(`roll ${secret.checked ? "--secret " : ""}${dice}`));
  dice.firstChild.after(h("label.check", secret, "Secret"));
  return [entry("Narrate", "Say", (words) => give(`say ${words}`), { maxlength: 3990 }), dice];
}

let lineCount = 0;

function show(view) {
  if (view.lines.length > lineCount) document.querySelector("dialog:has(.rule)")?.close(); // it may hold what a Line now hides
  lineCount = view.lines.length;
  const who = { master: "Game master", spectator: "Watching" }[view.role] ?? view.characters[0];
  const state = view.paused ? "Paused · " : view.waiting?.yours ? "▶ Your turn · " : "";
  document.title = `${state}${view.title} · ${who}`;
  $("room").hidden = false;
  $("title").textContent = view.title;
  $("about").textContent = `${view.ruleset} · round ${view.round} · ${who}`;
  draw($("tools"), [view.role, view.undo], () => tools(view));
  draw($("composer"), view.role, () => view.role !== "spectator" && composer());
  for (const part of [showMove, showCards, showLimits, showSignals, showLog, refreshSheet]) part(view);
}

function agree() {
  seat.keep("adult", true);
  location.reload();
}

addEventListener("hashchange", () => location.reload());
startLog();
const refusal = await watch(show, (offline) => ($("offline").hidden = !offline));
const asking = refusal.status === NEEDS_AGREEMENT;
closeDialog();
$("room").remove();
$("offline").hidden = true;
document.title = "Turnwright";
fill(
  $("door"),
  h("h1", asking ? "Before you come in" : "This seat is closed"),
  h("p", refusal.message),
  asking && [
    h("div.row", button("Yes, I am an adult and I want to", agree, "primary")),
    h("p.soft", "If not, close this page. Nothing from the table has been sent to you."),
  ],
);
