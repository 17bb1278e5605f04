// Safety signals, and the limits that the table has set.

import { $, button, closeDialog, dialog, draw, entry, h, titled } from "./dom.js";
import { give, quoted, seat } from "./seat.js";

const MEANINGS = {
  line: "What is behind a Line never appears. Its rules stop, and the log hides it.",
  boundary: "What is behind a Boundary exists in the world, and is not played.",
};

function askTheme(kind) {
  const { themes, lines } = seat.view;
  const send = (theme) => give(`${kind} ${theme}`).then(closeDialog);
  dialog(
    `Draw a ${titled(kind)}`,
    h("p", MEANINGS[kind], " No one is told who drew it."),
    h("div.row", themes.filter((theme) => !lines.includes(theme)).map((theme) => button(titled(theme), () => send(theme)))),
    entry("A theme, in your own words", "Draw it", send, { maxlength: 60 }),
  );
}

/** With one character it takes one tap. */
function forCharacter(verb, names) {
  const send = (name) => give(`${verb} ${quoted(name)}`).then(closeDialog);
  const choose = () => dialog(titled(verb), h("div.row", names.map((name) => button(name, () => send(name)))));
  return names.length > 0 && button(titled(verb), () => (names.length > 1 ? choose() : send(names[0])));
}

export function showSignals({ role, paused, veiled, characters, withdrawn }) {
  const signal = (line, title) => button(titled(line), () => give(line), "", { title });
  const signals = () => [
    h("small", "Safety signals are unsigned, and need no reason"),
    paused ? signal("resume", "Go on") : signal("pause", "Nothing moves until someone resumes"),
    veiled ? signal("unveil", "Ask everyone to lift the Veil") : signal("veil", "The log shows only outcomes"),
    Object.entries(MEANINGS).map(([kind, title]) => button(titled(kind), () => askTheme(kind), "", { title })),
    signal("rewind", "Go back one command, and erase it"),
    withdrawn && [forCharacter("withdraw", characters.filter((name) => !withdrawn.includes(name))), forCharacter("rejoin", withdrawn)],
    signal("end scene", "Stop here. No one loses anything"),
  ];
  draw($("signals"), [role, paused, veiled, characters, withdrawn], () => role !== "spectator" && signals());
}

export function showLimits({ lines, boundaries, veils, veiled }) {
  const listed = ([label, themes]) => themes.length > 0 && h("p.soft", label, themes.map((theme) => h("span.chip.warm", theme)));
  draw($("limits"), [lines, boundaries, veils, veiled], () => [
    veiled && h("p.soft", "The Veil is drawn: the log shows only outcomes."),
    Object.entries({ Lines: lines, Boundaries: boundaries, Veils: veils }).map(listed),
  ]);
}
