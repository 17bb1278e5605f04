// Rules, from the ruleset's manual page.

import { call } from "./api.js";
import { dialog, h } from "./dom.js";

const inline = (text) =>
  text.split(/(\*\*.+?\*\*|`.+?`)/s).map((part, at) => (at % 2 ? h(part[0] === "`" ? "code" : "b", part.replace(/^[*`]+|[*`]+$/g, "")) : part));

/** The little Markdown that a rule is written in: paragraphs, lists, tables, bold and code. */
function block(text) {
  if (text.startsWith("|")) {
    const rows = text.split("\n").filter((row) => !/^[|\s:-]+$/.test(row));
    return h("table", rows.map((row, at) => h("tr", row.split("|").slice(1, -1).map((cell) => h(at ? "td" : "th", inline(cell))))));
  }
  const items = text.split(/^(?:-|\d+\.) /m);
  const list = h(text.match(/^\d+\. /m) ? "ol" : "ul", items.slice(1).map((item) => h("li", inline(item))));
  return [items[0] && h("p", inline(items[0])), items.length > 1 && list];
}

export async function showRules(only) {
  const rules = Object.entries(await call("GET", "seat/rules")).filter(([id]) => !only || id === only);
  dialog(only ? `Rule ${only}` : "The rules", rules.map(([id, [title, text]]) => h("div.rule", h("h3", `${id} ${title}`), text.split(/\n{2,}/).map(block))));
}
