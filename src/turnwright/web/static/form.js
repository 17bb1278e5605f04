// A form made from a JSON Schema. It edits its data in place, and leaves out whatever is empty.

import { button, fill, h, select, titled } from "./dom.js";

const WORDS = { hp: "HP", ac: "AC", dc: "DC", ap: "AP", npc: "NPC", like: "From the starter set", table: "Lines, Boundaries and Veils" };
const labelFor = (key) => WORDS[key] ?? titled(key).replace(/ (hp|ac|dc|ap)\b/, (word) => word.toUpperCase());
const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const isTable = (value) => value?.constructor === Object;
const plainly = (value) => (isTable(value) ? JSON.stringify(value) : value);
const spelledOut = (value) => (typeof value === "string" && value !== "none" ? { like: value } : value); // a starter's bare name

export class Form {
  constructor(schema, data, changed) {
    Object.assign(this, { schema, data, changed, element: h("div"), opened: new Set(), count: 0 });
    this.redraw();
  }

  redraw() {
    this.places = new Map();
    fill(this.element, this.fields(this.schema, this.data, []));
  }

  /** Show a message beside the field at fault, or beside the nearest thing that holds it. */
  blame(location, message) {
    location.forEach((_, length) => this.opened.add(location.slice(0, length).join("/")));
    this.redraw();
    const keys = location.map((_, cut) => location.slice(0, location.length - cut).join("/"));
    const place = this.places.get(keys.find((key) => this.places.has(key)));
    if (!place) return false;
    const control = place.querySelector("input, select, textarea, button");
    const error = h("p.error", { id: "fault" }, message);
    place.append(error);
    control.setAttribute("aria-describedby", "fault");
    if (!place.matches("fieldset")) control.setAttribute("aria-invalid", "true");
    control.focus();
    return true;
  }

  resolve(schema) {
    const inner = schema.anyOf?.find(({ type }) => type !== "null") ?? this.schema.$defs?.[schema.$ref?.split("/").pop()];
    return inner ? { ...this.resolve(inner), description: schema.description, default: schema.default } : schema;
  }

  edit(action) {
    action();
    this.changed();
    this.redraw();
  }

  /** The keys that are required or in use come first, and the rest fold away. */
  fields(schema, data, path, attach = () => {}) {
    const [usual, rare] = [[], []];
    const starter = schema.properties.like?.["x-entries"][data.like];
    const few = Object.keys(schema.properties).length <= 7 || !path.length;
    for (const [key, property] of Object.entries(schema.properties)) {
      if (key === "ruleset") continue;
      const required = (data.like ? null : (schema.else ?? schema).required)?.includes(key);
      const put = (value) => {
        if (key === "like" && value) Object.keys(data).forEach((own) => delete data[own]); // or they would override it
        if (value === undefined) delete data[key];
        else data[key] = value;
        attach(data);
        this.changed();
        if (key === "like") this.redraw();
      };
      const inherited = { default: starter?.[key] ?? (key === "name" && data.like ? data.like : this.resolve(property).default) };
      const build = () => this.placed([...path, key], this.field({ ...this.resolve(property), ...inherited }, labelFor(key), data[key], put, [...path, key], required));
      (required || key in data || key === "like" || (few && !starter && !["count", "bot"].includes(key)) ? usual : rare).push(build);
    }
    const unknown = Object.keys(data).filter((key) => !(key in schema.properties));
    const stray = (key) => h("div.wide", button(`Remove the unknown key ${key}`, () => this.edit(() => delete data[key])));
    return h(
      "div.fields",
      usual.map((build) => build()),
      starter && h("small.wide", Object.entries(starter).map(([key, value]) => `${labelFor(key)}: ${[value].flat().map(plainly).join(", ")}. `)),
      unknown.map((key) => this.placed([...path, key], stray(key))),
      rare.length > 0 && this.folded(path.join("/"), rare),
    );
  }

  placed(path, element) {
    this.places.set(path.join("/"), element);
    return element;
  }

  folded(key, builders) {
    const inside = h("div.fields");
    const unfold = () => inside.childElementCount || inside.append(...builders.map((build) => build()));
    const ontoggle = ({ target }) => (target.open ? this.opened.add(key) && unfold() : this.opened.delete(key));
    if (this.opened.has(key)) unfold();
    return h("details", { open: this.opened.has(key), ontoggle }, h("summary", "More"), inside);
  }

  field(schema, label, value, put, path, required) {
    const items = schema.items && this.resolve(schema.items);
    if (items?.properties) return this.list(items, label, Array.isArray(value) ? value : [], put, path);
    if (schema.properties) {
      const keep = (table) => put(Object.keys(table).length ? table : undefined);
      return h("fieldset", h("legend", label), this.fields(schema, isTable(spelledOut(value)) ? spelledOut(value) : {}, path, keep));
    }
    const [control, advice] = this.control(schema, value, put, required);
    const hint = [schema.description, advice ?? (items?.enum && `From: ${items.enum.join(", ")}`)].filter(Boolean).join(". ");
    const note = hint && h("small", { id: `hint${++this.count}` }, hint);
    if (note) control.setAttribute("aria-describedby", note.id);
    return h("div", schema.type === "boolean" ? h("label.check", control, label) : h("label", label, control), note);
  }

  control(schema, value, put, required) {
    const listen = (read) => ({ oninput: ({ target }) => put(target.value.trim() ? read(target.value) : undefined) });
    const usual = schema.default ?? "";
    if (schema.type === "boolean") {
      const checked = String(value ?? schema.default).toLowerCase() === "true";
      return [h("input", { type: "checkbox", checked, onchange: ({ target }) => put(target.checked) })];
    }
    if (schema.enum) {
      const chosen = schema.enum.find((word) => word.toLowerCase() === String(value).toLowerCase()) ?? String(value ?? "");
      const words = [...new Set([...schema.enum, chosen])].filter(Boolean).map((word) => [word, word]);
      return [select([["", usual ? `as usual (${usual})` : "—"], ...words], chosen, listen(String))];
    }
    if (schema.items) {
      return [h("textarea", { rows: 2, placeholder: [usual].flat().join("\n"), ...listen(linesOf) }, [value ?? []].flat().join("\n")), schema.items.enum ? null : "One to a line"];
    }
    if (schema.type === "object") {
      const read = (text) => Object.fromEntries(linesOf(text).map((line) => [...line.split(/\s*=\s*/), ""].slice(0, 2)));
      const written = Object.entries(value ?? {}).map((pair) => pair.join(" = "));
      return [h("textarea", { rows: 2, ...listen(read) }, written.join("\n")), "One to a line, as term = name"];
    }
    const read = (text) => (schema.type !== "string" && /^\s*-?\d{1,15}\s*$/.test(text) ? Number(text) : text);
    const inputmode = schema.type === "integer" && schema.minimum >= 0 && "numeric";
    return [h("input", { value, inputmode, placeholder: String(usual), "aria-required": required && "true", ...listen(read) })];
  }

  list(schema, label, items, put, path) {
    const keep = (action) => () => this.edit(() => (action(), put(items.length ? items : undefined)));
    const item = (written, at) => {
      const one = (items[at] = schema.properties.like ? spelledOut(written) : written);
      const name = String(one?.name ?? one?.like ?? `Number ${at + 1}`);
      const twin = keep(() => items.splice(at + 1, 0, { ...structuredClone(one), ...(one.name && { name: `${name} 2` }) }));
      return this.placed(
        [...path, at],
        h(
          "fieldset",
          h("legend", name),
          isTable(one) && this.fields(schema, one, [...path, at]),
          button("Copy", twin, "quiet", { "aria-label": `Copy ${name}` }),
          button("Remove", keep(() => items.splice(at, 1)), "quiet", { "aria-label": `Remove ${name}` }),
        ),
      );
    };
    const add = button("Add one", keep(() => items.push({})), "", { "aria-label": `Add to ${label}` });
    return h("fieldset", h("legend", label), h("div.stack", items.map(item), h("div", add)));
  }
}
