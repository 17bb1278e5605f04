// A table's seats: who plays each, and their links.

import { call, memory, request, text } from "./api.js";
import { button, checkbox, closeDialog, dialog, download, fill, guarded, h, notify, select } from "./dom.js";

/** The server keeps only hashes, so this browser remembers the links that it was given. */
function remember(table) {
  const known = { ...memory.get(`links:${table.id}`), ...table.secrets };
  const current = Object.fromEntries(table.seats.filter(({ digest }) => known[digest]).map(({ digest }) => [digest, known[digest]]));
  memory.set(`links:${table.id}`, current);
  return current;
}

export async function openTable(wanted) {
  const table = await call("POST", "host/tables", wanted);
  remember(table);
  location.hash = `#/table/${table.id}`;
}

async function copy(input) {
  input.select();
  if (!navigator.clipboard) return notify("The link is selected. Copy it from there.");
  await navigator.clipboard.writeText(input.value);
  notify("Copied.");
}

export async function seatsPage(id) {
  const path = `host/tables/${id}`;
  const page = h("div.stack", { tabindex: -1 });
  let table = await call("GET", path);
  const change = async (method, part, body) => {
    table = await call(method, `${path}/${part}`, body);
    redraw();
  };
  const bots = () => table.seats.filter(({ bot }) => bot).map(({ name }) => name);
  const seating = (changes) => change("PUT", "seating", { bots: bots(), manual: table.manual, ...changes });

  async function assign({ role, name, digest }, holder) {
    if (holder === "link" && !digest) await change("POST", "links", { role, name });
    if (holder !== "link" && digest) await change("POST", "revocations", { role, name });
    await seating({ bots: bots().filter((other) => other !== name).concat(holder === "bot" ? [name] : []) });
  }

  function row(seat, secret) {
    const { role, name, digest, bot } = seat;
    const label = { master: "Game master", spectator: "Spectators" }[role] ?? name;
    const address = secret && new URL(`table.html#${secret}`, location).href;
    const input = h("input", { readonly: true, value: address, "aria-label": `Link for ${label}` });
    const holders = { link: "A person", master: "The game master", bot: "A bot" };
    const onchange = guarded(({ target }) => assign(seat, target.value));
    const action = (verb, act, style = "quiet") => button(verb, act, style, { "aria-label": `${verb}: ${label}` });
    return h(
      "li",
      h("b", label, digest && !secret && h("small", "Its link was made in another browser.")),
      role === "player" && select(holders, bot ? "bot" : digest ? "link" : "master", { "aria-label": `Who plays ${name}`, onchange }),
      address && [
        input,
        action("Copy", () => copy(input), ""),
        h("a.button", { href: address, target: "_blank", rel: "noreferrer", "aria-label": `Open: ${label}` }, "Open"),
      ],
      (digest || role !== "player") && action("New link", () => change("POST", "links", { role, name })),
      digest && action("Revoke", () => change("POST", "revocations", { role, name })),
    );
  }

  async function erase() {
    await request("DELETE", path);
    closeDialog();
    location.hash = "#/";
  }

  function redraw() {
    const secrets = remember(table);
    const unclaimed = table.seats.filter(({ role, digest, bot }) => role === "player" && !digest && !bot).map(({ name }) => name);
    const confirm = () => dialog("Delete this table?", h("p", "Its log is erased for good."), h("div.row", button("Delete it", erase, "primary")));
    fill(
      page,
      h(
        "section.panel",
        h("h2", "Seats"),
        h("ul.rows", table.seats.map((seat) => row(seat, secrets[seat.digest]))),
        unclaimed.length > 0 && button("Give the game master's characters to bots", () => seating({ bots: [...bots(), ...unclaimed] })),
      ),
      checkbox("We roll real dice, and enter their faces", table.manual, (manual) => seating({ manual })),
      h(
        "div.row",
        button("Download the scenario", async () => download(`${table.title}.toml`, await text(`${path}/scenario`))),
        button("Download the whole log", async () => download(`${table.title}.jsonl`, await text(`${path}/log`))),
        button("Delete the table…", confirm),
      ),
    );
  }

  redraw();
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    h("h1", table.title),
    h("p", "Send each person their own link: whoever has it has the seat.", local && " These links work on this machine only. For others, start the server with --host or --url."),
    page,
  ];
}
