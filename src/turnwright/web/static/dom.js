// Building the page. Text only ever goes in as text nodes, so nothing that a user wrote can become markup.

export const $ = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("p.soft", {title: "…"}, "text"). `on…` attributes are listeners, and false or null ones are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Replace an element's children, and keep the keyboard's place if a control of the same name is still there. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  element.replaceChildren(...present(children));
  if (!focused || focused === element) return;
  const controls = [...element.querySelectorAll("button, select, input, summary")];
  (controls.find((control) => nameOf(control) === nameOf(focused)) ?? element).focus({ preventScroll: true });
}

const drawn = new WeakMap();

/** Fill an element only if what it shows has changed, so that other people's moves disturb no one's typing. */
export function draw(element, facts, build) {
  const signature = JSON.stringify(facts);
  if (drawn.get(element) !== signature) fill(element, build());
  drawn.set(element, signature);
}

let noticeTimer;

export function notify(text) {
  $("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").textContent = ""), 3000 + 45 * text.length);
}

/** A listener that runs one action at a time, ignores the second click of a double click, and shows any refusal. */
export function guarded(action) {
  let busy = false;
  return async (event) => {
    if (event.type === "submit") event.preventDefault();
    if (busy || event.detail > 1) return;
    busy = true;
    $("notice").textContent = "";
    try {
      await action(event);
    } catch (error) {
      notify(error.message);
    } finally {
      busy = false;
    }
  };
}

export const button = (label, action, style = "", attributes = {}) =>
  h(`button.${style}`, { type: "button", onclick: guarded(action), ...attributes }, label);

export const checkbox = (label, checked, action) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: guarded((event) => action(event.target.checked)) }), label);

export function select(options, chosen, attributes = {}) {
  const pairs = Array.isArray(options) ? options : Object.entries(options);
  return h("select", attributes, pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text)));
}

/** One line of text and a button. The text stays if it is refused. */
export function entry(label, verb, action, attributes = {}) {
  const input = h("input", { "aria-label": label, placeholder: label, required: true, autocomplete: "off", ...attributes });
  const submit = guarded(async () => {
    await action(input.value);
    input.value = "";
  });
  return h("form.row", { onsubmit: submit }, input, h("button", verb));
}

export function filePicker(label, action) {
  const chosen = guarded(({ target }) => action(target.files[0]).finally(() => (target.value = "")));
  return h("label", label, h("input", { type: "file", accept: ".toml,.txt", onchange: chosen }));
}

export const closeDialog = () => document.querySelector("dialog")?.close();

/** It is not modal, because the safety signals must stay within reach. */
export function dialog(title, ...children) {
  closeDialog();
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() });
  box.addEventListener("keydown", (event) => event.key === "Escape" && box.close());
  box.append(h("header", h("h2", title), button("Close", () => box.close(), "quiet")), h("div.stack", children));
  document.body.append(box);
  box.show();
}

export function download(name, content) {
  const link = h("a", { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const spaced = (word) => word.replaceAll("_", " ");
export const titled = (key) => key[0].toUpperCase() + spaced(key.slice(1));
