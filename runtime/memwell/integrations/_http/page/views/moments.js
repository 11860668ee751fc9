// Every moment of the scope, a page at a time.

import { h } from "../dom.js";
import { number, words } from "../format.js";
import { choice, controls, empty, header, load, momentRow, searchBox, section } from "../parts.js";

const PAGE = 50;
const STATES = ["pinned", "promoted", "short_term", "stale", "contradicted", "candidate", "forgotten"];
const ROLES = ["user", "assistant", "tool", "system", "document"];

const options = (any, names) => [["", any], ...names.map((name) => [name, words(name).replace(/./, (c) => c.toUpperCase())])];

export default function moments(app, state) {
  const results = h("div");

  async function page() {
    const given = Object.entries({ about: state.about.trim(), state: state.state, role: state.role }).filter(([, value]) => value);
    const asked = { ...Object.fromEntries(given), limit: PAGE, offset: state.offset, newest: state.order === "newest" };
    const { moments, total } = await app.call("moments", asked);
    if (!moments.length && state.offset) return (state.offset = 0), page();
    if (!total && given.length) return empty("moments", "No moment matches", "Loosen the filters, or search by meaning in Recall.");
    if (!total) return empty("moments", "This scope holds no moments", "Forgotten ones are under the state Forgotten.");
    const end = state.offset + moments.length;
    const turn = (name, by, disabled) => h("button", { disabled, onclick: () => (show(state.offset + by), scrollTo(0, 0)) }, name);
    const pager = total > PAGE && h(".buttons", null, turn("Previous", -PAGE, !state.offset), turn("Next", PAGE, end >= total));
    const rows = h(".card", null, moments.map((moment) => momentRow(app, moment)));
    return section("Moments", `${number(state.offset + 1)}–${number(end)} of ${number(total)}`, rows, pager);
  }

  function show(offset = 0) {
    state.offset = offset;
    load(results, page);
  }

  const form = controls(
    state,
    show,
    searchBox("about", "About", "Said by, or naming…"),
    choice("state", "State", options("Not forgotten", STATES)),
    choice("role", "Role", options("Any role", ROLES)),
    choice("order", "Order", [["newest", "Newest first"], ["oldest", "Oldest first"]]),
  );
  show(state.offset);
  return h(".narrow", null, header("Moments", "All that was said, seen or read in this scope."), form, results);
}
