// The lab: dice odds, simulations and sweeps.

import { call, memory } from "./api.js";
import { button, download, fill, guarded, h, select } from "./dom.js";
import { loadSample } from "./editor.js";

/** A form whose result, or refusal, goes into `output`. */
function job(output, verb, fields, work) {
  const start = h("button.primary", verb);
  const onsubmit = guarded(async () => {
    fill(output, h("p.soft", { role: "status" }, "Working…"));
    fill(output, await work().catch((error) => h("p.error", { role: "alert" }, error.message)));
  });
  return h("form.stack", { onsubmit }, fields, h("div", start));
}

function dicePanel() {
  const dice = h("textarea", { rows: 2, required: true }, "4d6kh3\n3d6+2");
  const sample = h("input", { type: "checkbox" });
  const output = h("div");
  const fields = [h("label", "Dice to compare, one expression to a line", dice), h("label.check", sample, "Estimate by rolling, if exact odds are out of reach")];
  const work = async () => {
    const expressions = dice.value.split("\n").filter((line) => line.trim());
    const { svg } = await call("POST", "lab/dice", { expressions, sample: sample.checked });
    const chart = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    return [h("div.chart", { tabindex: 0, role: "group", "aria-label": "The odds" }, chart), button("Download the chart", () => download("odds.svg", svg), "quiet")];
  };
  return h("section.panel.stack", h("h2", "Dice odds"), job(output, "Show the odds", fields, work), output);
}

function reportView(address, toml) {
  const fit = ({ target }) => (target.height = target.contentDocument.documentElement.scrollHeight + 2);
  return [
    h(
      "div.row",
      h("a.button", { href: address, download: "report.html" }, "Download the report"),
      button("Download scenario.toml, for its replay commands", () => download("scenario.toml", toml)),
    ),
    h("iframe", { src: address, title: "The report", onload: fit }),
  ];
}

function studyPanel(library, wanted, output) {
  const draft = memory.get("draft");
  const sources = library.rulesets.flatMap(({ name, samples }) => Object.entries(samples).map(([key, title]) => [`${name}/${key}`, `${name}: ${title}`]));
  if (library.rulesets.some(({ name }) => name === draft?.ruleset)) sources.push(["draft", `The one you edited: ${draft.title ?? draft.ruleset}`]);
  const runs = h("input", { type: "number", value: 10000, min: 1, max: 1000000, required: true });
  const axes = [1, 2].map(() => ({ path: h("select"), values: h("input", { placeholder: "1..5" }) }));
  const read = async () => {
    const scenario = source.value === "draft" ? draft : await loadSample(...source.value.split("/"));
    return { scenario, ...(await call("POST", "host/scenarios/check", { scenario })) };
  };
  const listPaths = async () => {
    const { paths } = await read().catch(() => ({ paths: [] }));
    for (const { path } of axes) fill(path, h("option", { value: "" }, "nothing"), paths.map((name) => h("option", name)));
  };
  const source = select(sources, wanted, { onchange: listPaths });
  listPaths();
  const axis = ({ path, values }, at) => [h("label", at ? "And vary" : "Vary", path), h("label", at ? "Over these too" : "Over", values)];
  const fields = h("div.fields", h("label.wide", "Scenario", source), h("label", "Runs", runs), axes.map(axis));
  const work = async () => {
    const { scenario, toml } = await read();
    const vary = Object.fromEntries(axes.filter(({ path }) => path.value).map(({ path, values }) => [path.value, values.value]));
    return reportView((await call("POST", "lab/study", { scenario, runs: Number(runs.value), vary })).report, toml);
  };
  return h(
    "section.panel.stack",
    h("h2", "Simulate and sweep"),
    h("p.soft", "Bots play the scenario many times. To sweep, vary a value over 1..5, 10..90:20 or true,false. After 50 seconds a job stops and shows what it has."),
    job(output, "Run", fields, work),
  );
}

export async function labPage(wanted) {
  const output = h("div.stack");
  return [h("h1", "The lab"), dicePanel(), studyPanel(await call("GET", "host/library"), wanted, output), output];
}
