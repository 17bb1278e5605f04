// The host's pages: choosing what to play, and the way to the rest.

import { call, headers, memory } from "./api.js";
import { $, button, dialog, filePicker, fill, h } from "./dom.js";
import { editorPage, loadSample, setDraft } from "./editor.js";
import { labPage } from "./lab.js";
import { openTable, seatsPage } from "./seats.js";

function rulesetPanel({ name, summary, mature, samples }) {
  const sample = ([key, title]) =>
    h(
      "li",
      h("span", title),
      button("Edit", async () => setDraft(await loadSample(name, key), "#/edit"), "quiet", { "aria-label": `Edit ${title}` }),
      button("Play", async () => openTable({ scenario: await loadSample(name, key) }), "", { "aria-label": `Play ${title}` }),
    );
  return h(
    "section.panel",
    h("div.row", h("h2", name), mature && h("span.chip.warm", "adults only")),
    h("p.soft", summary),
    h("ul.rows", Object.entries(samples).map(sample)),
  );
}

function tableRow({ id, title, ruleset, outcome, round, updated }) {
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h("li", h("span", h("a", { href: `#/table/${id}` }, title), h("small", `${ruleset} · ${outcome ?? `round ${round}`} · ${when}`)));
}

function adultsSwitch({ adults, question }) {
  const turn = (on) => call("PUT", "host/adults", { on }).then(() => location.reload());
  const ask = () => dialog("Mature rulesets", h("p", question), h("div.row", button("Yes, turn them on", () => turn(true), "primary")));
  return h(
    "section.panel",
    h("h2", "Mature rulesets"),
    h("p.soft", adults ? "They are on. Each person agrees before they see such a table." : "Some rulesets are for adults only. They are off."),
    adults ? button("Turn them off", () => turn(false)) : button("Turn them on…", ask),
  );
}

async function homePage() {
  const [library, tables] = await Promise.all([call("GET", "host/library"), call("GET", "host/tables")]);
  const upload = async (file) => setDraft((await call("POST", "host/scenarios/read", file)).scenario, "#/edit");
  return [
    h("h1", "What shall we play?"),
    h("p", "Play a sample as it is, or edit one to make it your own. You then get a link for each seat."),
    h("div.shelf", library.rulesets.map(rulesetPanel)),
    tables.length > 0 && h("section.panel", h("h2", "Your tables"), h("ul.rows", tables.map(tableRow))),
    h("div.shelf", h("section.panel.stack", h("h2", "Your own scenario"), filePicker("Upload a scenario file", upload)), adultsSwitch(library)),
  ];
}

const PAGES = { "": homePage, edit: editorPage, table: seatsPage, lab: labPage };

async function route() {
  if (/^#[\w-]+$/.test(location.hash)) {
    memory.set("host", location.hash.slice(1));
    history.replaceState(null, "", "#/"); // so that a shared screen does not show the secret
  }
  headers.Authorization = `Bearer ${memory.get("host")}`;
  const asked = location.hash;
  const [, name = "", id] = asked.split("/");
  const page = await (PAGES[name] ?? homePage)(id).catch((error) => [h("h1", "This page cannot be shown"), h("p", error.message)]);
  if (asked !== location.hash) return;
  fill($("page"), page);
  document.title = `${$("page").querySelector("h1").textContent} · Turnwright`;
  $("page").focus();
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
