// The frame: the token, the scope, the view and the keys. Only the view's name is ever in the address bar.

import { call, hasToken, useToken } from "./api.js";
import { inspect } from "./detail.js";
import { fill, h, icon } from "./dom.js";
import { path } from "./format.js";
import { problem } from "./parts.js";
import { pickScope } from "./scopes.js";
import actors from "./views/actors.js";
import facts from "./views/facts.js";
import graph from "./views/graph.js";
import moments from "./views/moments.js";
import recall from "./views/recall.js";
import timeline from "./views/timeline.js";

const VIEWS = { recall, moments, facts, graph, timeline, actors };
const SCOPE = "memwell.scope";
const THEME = "memwell.theme";

const main = h("main");
const side = h("aside.side");

/** What views are given. `states` keeps each one's controls until the scope changes. */
const app = {
  server: null,
  scope: [],
  states: {},
  call: (route, body) => call(route, { scope: app.scope, ...body }),
  inspect: (id) => inspect(app, id),
  refresh: () => show(),
  pickScope: () => pickScope(app),
  enter(scope) {
    Object.assign(app, { scope, states: {} });
    sessionStorage.setItem(SCOPE, JSON.stringify(scope));
    show();
  },
  go(view, state) {
    Object.assign((app.states[view] ??= {}), state);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (view !== current()) history.pushState(null, "", `#${view}`);
    show();
    scrollTo(0, 0);
  },
};

function current() {
  return Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "recall";
}

function brand() {
  return h(".brand", null, h("img", { src: "icon.svg", alt: "" }), "memwell");
}

function link(name, index) {
  const attributes = { href: `#${name}`, "aria-current": name === current() && "page", "aria-keyshortcuts": index + 1 };
  return h("a", attributes, icon(name), h("span", null, name), h("kbd", { "aria-hidden": "true" }, index + 1));
}

function show() {
  const view = current();
  const scope = path([...app.server.scope, ...app.scope]);
  const picker = { onclick: app.pickScope, title: scope, "aria-label": `Scope: ${scope}`, "aria-keyshortcuts": "S" };
  const theme = { onclick: switchTheme, "aria-label": "Switch between light and dark", title: "Light or dark" };
  fill(
    side,
    brand(),
    h("button.scope", picker, h("span", null, h("small", null, "Scope"), h("bdi", null, scope)), icon("scope")),
    h("nav", null, Object.keys(VIEWS).map(link)),
    h("footer", null, h("span", null, app.server.read_only && "Read-only · ", "Times in UTC"), h("button.quiet", theme, icon("theme"))),
  );
  fill(main, VIEWS[view](app, (app.states[view] ??= {})));
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem(THEME, (root.dataset.theme = dark ? "light" : "dark"));
}

function lock() {
  app.server = null;
  const input = h("input", { type: "password", autocomplete: "off", required: true, "aria-label": "Token", placeholder: "Token" });
  const onsubmit = (event) => (event.preventDefault(), useToken(input.value), start());
  const refused = hasToken() && h("p.refused", { role: "alert" }, "The server did not accept that token.");
  const advice = "Open the link that memwell serve printed, or paste its token here.";
  const form = [brand(), h("p", null, advice), input, refused, h("button.primary", null, "Open the inspector")];
  fill(document.body, h("form.gate.card", { onsubmit }, form));
  input.focus();
}

/** The scope that this tab last showed; else the served one if it holds something; else the first that does. */
async function firstScope() {
  const kept = JSON.parse(sessionStorage.getItem(SCOPE));
  if (kept || (await call("count", {})).count) return kept ?? [];
  return (await call("scopes", { limit: 1 })).scopes[0]?.scope ?? [];
}

async function start() {
  if (location.hash.startsWith("#token=")) {
    useToken(new URLSearchParams(location.hash.slice(1)).get("token"));
    history.replaceState(null, "", location.pathname);
  }
  if (!hasToken()) return lock();
  try {
    const server = await call("server");
    Object.assign(app, { scope: await firstScope(), server });
  } catch (error) {
    return error.code === "not_authorized" || fill(document.body, problem(error, start));
  }
  fill(document.body, side, main);
  show();
}

function step(by) {
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? main;
  const rows = [...within.querySelectorAll(".row")];
  rows[Math.max(rows.indexOf(document.activeElement) + by, 0)]?.focus();
}

function onKey(event) {
  if (!app.server || event.ctrlKey || event.metaKey || event.altKey) return;
  const inDialog = document.querySelector("dialog[open]");
  if (event.target.matches("input, select")) return event.key === "Escape" && !inDialog && event.target.blur();
  const view = Object.keys(VIEWS)[Number(event.key) - 1];
  if (event.key === "j" || event.key === "k") step(event.key === "j" ? 1 : -1);
  else if (inDialog) return;
  else if (event.key === "/") main.querySelector("[data-search]")?.select();
  else if (event.key === "s") app.pickScope();
  else if (view) app.go(view);
  else return;
  event.preventDefault();
}

if (localStorage.getItem(THEME)) document.documentElement.dataset.theme = localStorage.getItem(THEME);
addEventListener("locked", lock);
addEventListener("keydown", onKey);
addEventListener("hashchange", () => (app.server && !location.hash.startsWith("#token=") ? app.go(current()) : start()));
start();
