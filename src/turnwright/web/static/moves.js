// The panel that says who is awaited, and builds a command one word at a time.

import { call } from "./api.js";
import { $, button, closeDialog, dialog, draw, entry, fill, h, select, spaced, titled } from "./dom.js";
import { give, quoted, seat } from "./seat.js";

const MOST_FACE_BUTTONS = 20;
const ANSWERS = { agree: "Agree", decline: "Keep the Veil", confirm: "Erase it for good", restore: "Bring it back" };
const advice = h("div.advice", { "aria-live": "polite" });

async function advise(kind, line) {
  const { revision } = seat.view;
  fill(advice, "Working it out… The first time takes a few seconds.");
  const found = await call("POST", `seat/${kind}`, line && { line }).catch((error) => ({ heading: error.message, rows: [] }));
  const row = ([name, value, margin]) => h("tr", h("th", { scope: "row" }, name), h("td", value, margin && h("small", ` ± ${margin}`)));
  const current = revision === seat.view.revision;
  fill(advice, current && [h("b", found.heading), found.rows.length > 0 && h("table", found.rows.map(row))]);
  advice.scrollIntoView({ block: "nearest" });
}

/** A command in the making. `redraw` shows a menu's next step, and `finish` gets the whole line. */
class Command {
  constructor({ speaker = null, redraw, finish, odds = false }) {
    Object.assign(this, { speaker, redraw, finish, odds });
  }

  async extend(words) {
    const { revision } = seat.view;
    const next = await call("POST", "seat/menu", { words, speaker: this.speaker });
    if (next.menu) this.redraw(next);
    else await this.finish(next.line, revision);
  }

  choices({ words, line, menu }) {
    const choice = ({ word, label, note, help }) =>
      h(
        "div.choice",
        button([h("b", spaced(label)), " ", note && h("em", note), help && h("small", help)], () => this.extend([...words, word]), "", { "data-word": word }),
        this.odds && button("odds", () => advise("odds", [...words, word].map(quoted).join(" ")), "odds", { "aria-label": `Odds of ${label}` }),
      );
    const barred = menu.barred.map(({ label, note, rule }) => h("li", `${titled(label)}: ${note} (${rule})`));
    return [
      menu.secret && !menu.prompt.includes("secret") && h("p.soft", "This answer is secret."),
      menu.choices.length > 0 && h("div.choices", menu.choices.map(choice)),
      menu.span && numbers(menu.span, (number) => this.extend([...words, number])),
      menu.optional && h("div.row", button("None of these", () => this.finish(line), "", { "data-word": "" })),
      barred.length > 0 && h("details", h("summary", `Not legal now (${barred.length})`), h("ul", barred)),
    ];
  }
}

function numbers([low, high], take) {
  if (high - low >= MOST_FACE_BUTTONS) {
    return entry(`A number from ${low} to ${high}`, "Enter", take, { type: "number", min: low, max: high });
  }
  const all = Array.from({ length: high - low + 1 }, (_, step) => String(low + step));
  return h("div.row.faces", all.map((number) => button(number, () => take(number), "", { "data-word": number })));
}

const heading = (kicker, title, extra) =>
  h("header", h("div", h("p.kicker", kicker), h(title.length > 70 ? "h2.long" : "h2", title)), extra);

function ownQuestion({ waiting, hints, odds }) {
  const always = h("input", { type: "checkbox" });
  const area = h("div.stack", { tabindex: -1 });
  const first = { words: [], line: "", menu: waiting.menu };
  const finish = (line, revision) => give(always.checked ? `always ${line}` : line, revision);
  const redraw = (step) =>
    fill(
      area,
      heading(
        [waiting.who, spaced(step.words.join(" ")) || "your move"].join(" · "),
        step.menu.prompt,
        step === first ? hints && button("Hint", () => advise("hint")) : button("Back", () => redraw(first)),
      ),
      command.choices(step),
    );
  const command = new Command({ redraw, finish, odds });
  redraw(first);
  return [area, waiting.standing && h("label.check", always, "Answer this kind of question the same way from now on"), advice];
}

function question(view) {
  const { waiting, outcome, paused, role } = view;
  if (waiting?.halt) {
    const answers = waiting.menu.choices.map(({ word }) => button(ANSWERS[word], () => give(word), "", { "data-word": word }));
    return [heading(waiting.yours ? "Your answer" : "Waiting for an answer", waiting.menu.prompt), h("div.row", answers)];
  }
  if (paused) return heading("Paused", "Nothing moves until someone resumes.", role !== "spectator" && button("Resume", () => give("resume"), "primary"));
  if (!waiting) return heading("The encounter is over", titled(outcome));
  const who = waiting.who ?? "the game master";
  if (!waiting.yours) return heading("Waiting for", waiting.wants === "roll" ? `${titled(who)}, to roll` : who);
  if (waiting.wants === "command") return ownQuestion(view);
  return [heading(`${who} · a real die`, waiting.menu.prompt), numbers(waiting.menu.span, (face) => give(face))];
}

/** Commands out of turn open in a dialog, so that the open question stays as it is. */
async function outOfTurn(word) {
  const { characters, waiting } = seat.view;
  const area = h("div.stack", { tabindex: -1 });
  const speaker = characters.includes(waiting?.who) ? waiting.who : characters[0];
  const redraw = (step) => {
    fill(area, step.menu.prompt && h("h3", step.menu.prompt), command.choices(step));
    if (!area.isConnected) dialog("Out of turn", characters.length > 1 && h("label", "Speaking for", speakers), area);
  };
  const command = new Command({ speaker, redraw, finish: (line) => give(line).then(closeDialog) });
  const change = async ({ target }) => {
    command.speaker = target.value;
    redraw(await call("POST", "seat/menu", { words: [], speaker: target.value }));
  };
  const speakers = select(characters.map((name) => [name, name]), speaker, { onchange: change });
  await command.extend([word]);
}

const main = h("div.stack", { tabindex: -1 });
const extras = h("div.row");

export function showMove(view) {
  const { waiting, outcome, paused, asides, standing } = view;
  if (!main.isConnected) $("move").append(main, extras);
  $("move").classList.toggle("yours", Boolean(waiting?.yours) && !paused);
  draw(main, [waiting, outcome, paused, view.odds, view.decided], () => {
    fill(advice);
    return question(view);
  });
  extras.hidden = !asides.length && !standing.length;
  draw(extras, [asides, standing], () => [
    asides.length > 0 && h("small", "At any time"),
    asides.map(({ word, label, help }) => button(titled(label), () => outOfTurn(word), "", { title: help })),
    standing.length > 0 && button(`Stop always answering ${standing.join(", ")}`, () => give("ask me"), "quiet"),
  ]);
}
