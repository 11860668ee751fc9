// The pieces that views share.

import { fill, h, icon } from "./dom.js";
import { cut, when, words } from "./format.js";

const PREVIEW = 600;

export function empty(symbol, title, advice, ...more) {
  return h(".empty", null, icon(symbol), h("h3", null, title), h("p", null, advice), more);
}

export function problem(error, retry) {
  const again = retry && h("button", { onclick: retry }, "Try again");
  return h(".problem", { role: "alert" }, empty("problem", error.message, error.hint, again));
}

const latest = new WeakMap();

/** Fill `target` with what `make` resolves to, or with its error. An answer that was overtaken is dropped. */
export async function load(target, make) {
  const ticket = Symbol();
  latest.set(target, ticket);
  target.setAttribute("aria-busy", "true");
  const content = await make().catch((error) => problem(error, () => load(target, make)));
  if (latest.get(target) !== ticket) return;
  target.removeAttribute("aria-busy");
  fill(target, content);
}

export function header(title, about) {
  return h("header.top", null, h("h1", null, title), h("p", null, about));
}

export function badge(text, tone = text) {
  return h("span.badge", { "data-tone": tone }, words(text));
}

/** A form whose controls are kept in `state` by name, and which calls `run` on Enter or on a choice. */
export function controls(state, run, ...children) {
  const form = h("form.controls", { autocomplete: "off", role: "search" }, children);
  const named = [...form.elements].filter((control) => control.name);
  for (const control of named) control.value = state[control.name] ??= control.value;
  const submit = () => {
    for (const control of named) state[control.name] = control.value;
    run();
  };
  form.addEventListener("submit", (event) => (event.preventDefault(), submit()));
  form.addEventListener("change", (event) => event.target.matches("select, [type=date]") && submit());
  return form;
}

export function searchBox(name, label, placeholder = label) {
  const input = h("input", { name, "aria-label": label, placeholder, spellcheck: "false", "data-search": true });
  return h("label.search", null, icon("recall"), input, h("kbd", { "aria-hidden": "true" }, "/"));
}

export function choice(name, label, options) {
  const listed = options.map(([value, text]) => h("option", { value }, text));
  return h("select", { name, "aria-label": label }, listed);
}

/** A row that is opened by a click, Enter or Space. Unlike a button's, its text can be selected. */
export function row(selector, open, ...children) {
  const onclick = () => getSelection().isCollapsed && open();
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
  return h(`${selector}.row`, { role: "button", tabindex: 0, onclick, onkeydown }, children);
}

export function badges(moment) {
  return [
    moment.kind && badge(moment.kind, "plain"),
    moment.state !== "short_term" && badge(moment.state),
    moment.flagged && badge("untrusted"),
  ];
}

export function byline(moment) {
  const time = h("time", { datetime: moment.occurred_at }, when(moment.occurred_at));
  return h(".byline", null, h("bdi.who", null, moment.speaker ?? moment.role), time, badges(moment));
}

export function prose(text) {
  return h("p.prose", { dir: "auto" }, cut(text, PREVIEW));
}

export function momentRow(app, moment) {
  const title = moment.title && h("h3", { dir: "auto" }, moment.title);
  return row(".moment", () => app.inspect(moment.id), byline(moment), title, prose(moment.text));
}

export function section(title, aside, ...children) {
  return h("section", null, h(".heading", null, h("h2", null, title), h("span", null, aside)), children);
}

export function properties(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h("dl", null, given.map(([name, value]) => [h("dt", null, name), h("dd", { dir: "auto" }, value)]));
}

/** A modal dialog. It closes on Escape or a click outside it, and focus returns to where it was. */
export function modal(selector, label, ...children) {
  const dialog = h(`dialog${selector}`, { "aria-label": label }, h(".sheet", null, children));
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function toast(text) {
  const note = h(".toast", { role: "status", popover: "manual" }, text);
  document.querySelector(".toast")?.remove();
  document.body.append(note);
  note.showPopover();
  setTimeout(() => note.remove(), 4000);
}
