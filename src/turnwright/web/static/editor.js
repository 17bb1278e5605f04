// Editing a scenario. The draft stays in this browser until it is replaced.

import { call, memory } from "./api.js";
import { button, download, h, select } from "./dom.js";
import { Form } from "./form.js";
import { openTable } from "./seats.js";

export const loadSample = async (ruleset, key) => (await call("GET", `host/rulesets/${ruleset}`)).samples[key];

export function setDraft(scenario, page) {
  memory.set("draft", scenario);
  if (page) location.hash = page;
}

export async function editorPage() {
  const scenario = memory.get("draft");
  if (!scenario) throw new Error("There is no scenario to edit. Choose one under Tables.");
  const [{ schema, themes }, tables] = await Promise.all([call("GET", `host/rulesets/${scenario.ruleset}`), call("GET", "host/tables")]);
  const form = new Form(schema, scenario, () => setDraft(scenario));
  const earlier = tables.filter(({ ruleset }) => ruleset === scenario.ruleset).map(({ id, title }) => [id, `${title} (${id})`]);
  const carry = select([["", "No"], ...earlier]);
  const fault = h("p.error", { role: "alert" });
  const checking = (action) => async () => {
    fault.textContent = "";
    try {
      await action(await call("POST", "host/scenarios/check", { scenario }));
      form.redraw();
    } catch (error) {
      if (!form.blame(error.location ?? [], error.message)) fault.textContent = error.message;
    }
  };
  return [
    h("h1", `A ${scenario.ruleset} scenario`),
    h("p", "An empty field keeps its usual value.", themes.length > 0 && ` This ruleset's themes are ${themes.join(", ")}.`),
    form.element,
    earlier.length > 0 && h("label", "Carry wounds and the like over from an earlier table", carry),
    h(
      "div.actions",
      fault,
      h(
        "div.row",
        button("Open the table", checking(() => openTable({ scenario, carry: carry.value || null })), "primary"),
        button("Try it in the lab", checking(() => setDraft(scenario, "#/lab/draft"))),
        button("Download", checking(({ toml }) => download(`${scenario.title ?? "scenario"}.toml`, toml))),
      ),
    ),
  ];
}
