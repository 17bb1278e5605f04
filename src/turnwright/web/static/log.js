// The live log, with the reason behind each line and a mark where this person left off.

import { $, button, draw, fill, h } from "./dom.js";
import { showRules } from "./rules.js";
import { reconnect, seat } from "./seat.js";

const ORIGINS = { ruling: "A Ruling decided this. ", house: "A House rule decided this. " };
const EARLIER_COMMANDS = 500;
const LATEST_LINES = 4;
let leftOff = null; // the last command that was seen before coming back
let lastRound = 0;
let firstShown = 0;
let lastWhole = "";
let latest = []; // on a phone the log is far down, so these are repeated under the move

const said = ({ kind, who, text }) => (kind === "say" && who ? `${who}: ${text}` : text);

function line(one, workings) {
  const { kind, rule, origin, why, level, critical, struck } = one;
  const rules = rule.split(" ").filter(Boolean).map((id) => button(`Rule ${id}`, () => showRules(id), "quiet"));
  const summary = h("summary", said(one), " ", h("small", "why"));
  return h(
    `li.${kind}.${level}.${critical ? "critical" : ""}.${struck ? "struck" : ""}`,
    why || rule ? h("details", summary, h("p", workings.map((step) => `${step} `), why && `${why} `, ORIGINS[origin], rules)) : said(one),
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
  let workings = []; // the lines of arithmetic that lead up to the next result
  for (const one of view.log) {
    if (view.log_afresh && leftOff !== null && one.number > leftOff && !missed) {
      $("log").append((missed = h("li.mark.missed", "Since you were last here")));
    }
    if (one.round !== lastRound) $("log").append(h("li.mark", `Round ${(lastRound = one.round)}`));
    const result = one.kind === "event" && one.level !== "detail";
    $("log").append(line(one, result ? workings : []));
    if (one.level === "detail") workings.push(one.text);
    else if (one.kind !== "roll") workings = [];
  }
  leftOff = null;
  latest = [...(view.log_afresh ? [] : latest), ...view.log.filter(({ level, struck }) => level !== "detail" && !struck)].slice(-LATEST_LINES);
  fill($("latest"), latest.map((one) => h("p", said(one))));
  draw($("earlier"), firstShown, () => firstShown > 0 && button("Show earlier", showEarlier, "quiet"));
  if (missed) scroller.scrollTop += missed.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  else if (following) scroller.scrollTop = scroller.scrollHeight;
}
