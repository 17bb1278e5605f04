// The live log, with the reason behind each line and a mark where this person left off.

import { $, button, draw, h } from "./dom.js";
import { showRules } from "./rules.js";
import { reconnect, seat } from "./seat.js";

const ORIGINS = { ruling: "A Ruling decided this. ", house: "A House rule decided this. " };
const EARLIER_COMMANDS = 500;
let leftOff = null; // the last command that was seen before coming back
let lastRound = 0;
let firstShown = 0;
let lastWhole = "";

function line({ kind, text, who, rule, origin, why, level, critical, struck }) {
  const said = kind === "say" && who ? `${who}: ${text}` : text;
  const rules = rule.split(" ").filter(Boolean).map((id) => button(`Rule ${id}`, () => showRules(id), "quiet"));
  const summary = h("summary", said, " ", h("small", "why"));
  return h(
    `li.${kind}.${level}.${critical ? "critical" : ""}.${struck ? "struck" : ""}`,
    why || rule ? h("details", summary, h("p", why && `${why} `, ORIGINS[origin], rules)) : said,
    struck && h("small", " (undone)"),
  );
}

export function startLog() {
  const comeBack = () => {
    if (!document.hidden) seat.since = leftOff = seat.recall("seen");
    lastWhole = "";
  };
  comeBack();
  document.addEventListener("visibilitychange", comeBack);
  $("workings").addEventListener("change", ({ target }) => $("log").classList.toggle("workings", target.checked));
}

function showEarlier() {
  seat.since = Math.max(firstShown - EARLIER_COMMANDS, 0);
  reconnect();
}

export function showLog(view) {
  const scroller = $("scroller");
  const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
  const whole = view.log_afresh ? JSON.stringify(view.log) : "";
  if (!document.hidden) seat.keep("seen", view.commands);
  if (whole && whole === lastWhole) return;
  lastWhole = whole;
  if (view.log_afresh) {
    $("log").replaceChildren();
    [lastRound, firstShown] = [0, view.log_from];
  }
  let missed = null;
  for (const one of view.log) {
    if (view.log_afresh && leftOff !== null && one.number > leftOff && !missed) {
      $("log").append((missed = h("li.mark.missed", "Since you were last here")));
    }
    if (one.round !== lastRound) $("log").append(h("li.mark", `Round ${(lastRound = one.round)}`));
    $("log").append(line(one));
  }
  leftOff = null;
  draw($("earlier"), firstShown, () => firstShown > 0 && button("Show earlier", showEarlier, "quiet"));
  if (missed) scroller.scrollTop += missed.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  else if (following) scroller.scrollTop = scroller.scrollHeight;
}
