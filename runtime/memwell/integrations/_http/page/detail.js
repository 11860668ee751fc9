// The drawer that shows one moment or fact: what it says, where it came from, and what was done to it.

import { actions } from "./actions.js";
import { h, icon } from "./dom.js";
import { cut, day, number, when, words } from "./format.js";
import { badge, byline, load, modal, momentRow, properties, prose, section } from "./parts.js";

const LONGEST = 100_000;

export function period(fact) {
  return fact.valid_until ? `${day(fact.valid_from)} – ${day(fact.valid_until)}` : `since ${day(fact.valid_from)}`;
}

export function auditEntry(entry, subject) {
  const what = [h("strong", null, words(entry.event)), subject, entry.by && h("bdi", null, `by ${entry.by}`)];
  const reason = entry.reason && h("q", { dir: "auto" }, entry.reason);
  return h("li", null, h(".what", null, what, reason), h("time", null, when(entry.at)));
}

const audit = (events) => events.length > 0 && section("Audit", null, h("ol.audit", null, events.map((one) => auditEntry(one))));

async function momentDetail(app, id, changed) {
  const moment = await app.call("get", { id });
  const [versions, events] = moment.persist
    ? await Promise.all([app.call("history/versions", { id }), app.call("history/log", { id, newest: true })])
    : [[], []];
  const entity = ({ name }) => h("button.chip", { onclick: () => app.go("graph", { entity: name }) }, name);
  const earlier = (one) => h(".version", null, h("span.note", null, `Version ${one.version}`), prose(one.text));
  const metadata = Object.keys(moment.metadata).length > 0 && h("pre", null, JSON.stringify(moment.metadata, null, 2));
  const fields = properties([
    ["State", words(moment.state)],
    ...["Role", "Stream", "Task", "Key", "Origin", "Tier", "Importance"].map((name) => [name, moment[name.toLowerCase()]]),
    ["Tags", moment.tags.join(", ")],
    ["Stored", when(moment.observed_at)],
    ["Valid until", moment.valid_until && when(moment.valid_until)],
    ["Secrets", moment.secrets.map(({ label, kept }) => `${label} (${kept ? "sealed" : "not kept"})`).join(", ")],
    ["Metadata", metadata],
  ]);
  return [
    byline(moment),
    moment.title && h("h3", { dir: "auto" }, moment.title),
    h("p.prose.whole", { dir: "auto" }, cut(moment.text, LONGEST)),
    moment.text.length > LONGEST && h("p.note", null, `The start of ${number(moment.text.length)} characters.`),
    actions(app, moment, changed),
    moment.entities.length > 0 && section("Mentions", null, h(".chips", null, moment.entities.map(entity))),
    section("Fields", null, fields),
    versions.length > 1 && section("Earlier versions", null, versions.slice(0, -1).reverse().map(earlier)),
    audit(events),
  ];
}

async function factDetail(app, id) {
  const [history, [{ record: fact, events }]] = await Promise.all([
    app.call("facts/history", { subject: id }),
    app.call("history/provenance", { id }),
  ]);
  async function step(one) {
    const sources = await Promise.all(one.source_ids.slice(-5).map((source) => app.call("get", { id: source })));
    const standing = badge(one.current ? "current" : one.superseded_by ? "superseded" : "not current");
    return h(
      "li",
      { "data-current": one.current },
      h(".byline", null, h("bdi.value", null, one.value), standing, h("time", null, period(one))),
      h(".card", null, sources.map((source) => momentRow(app, source))),
      one.source_ids.length > 5 && h("p.note", null, `The latest 5 of ${one.source_ids.length} sources.`),
    );
  }
  return [
    h("h3.subject", null, h("bdi", null, fact.subject), h("span", null, " · "), h("bdi", null, fact.attribute)),
    section("History and sources", "latest first", h("ol.steps", null, await Promise.all(history.reverse().map(step)))),
    audit(events.reverse()),
  ];
}

export function inspect(app, id) {
  const isFact = id.startsWith("f_");
  const name = isFact ? "Fact" : "Moment";
  const body = h(".detail");
  const close = h("button.quiet", { "aria-label": "Close", onclick: () => dialog.close() }, icon("close"));
  const dialog = modal(".drawer", name, h("header", null, h("h2", null, name), h("code", null, id), close), body);
  const show = () => load(body, () => (isFact ? factDetail(app, id) : momentDetail(app, id, changed)));

  function changed(verb) {
    // A drawer beneath this one may show what was just hidden or destroyed.
    for (const other of document.querySelectorAll("dialog.drawer")) if (other !== dialog) other.close();
    if (verb === "erase") dialog.close();
    else show().then(() => close.focus());
    app.refresh();
  }
  show();
}
