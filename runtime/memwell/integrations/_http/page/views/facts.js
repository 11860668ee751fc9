// What is true of whom, what used to be, and what is in dispute.

import { period } from "../detail.js";
import { h } from "../dom.js";
import { cut, number, plural } from "../format.js";
import { badge, choice, controls, empty, header, load, row, searchBox, section } from "../parts.js";

const MOST = 400;

const statement = (side) => side.text ?? `${side.subject} · ${side.attribute}: ${side.value}`;

function factRow(app, fact, replaced) {
  const was = replaced && h("span.was", null, "was ", h("bdi", null, cut(replaced.value, 60)));
  const value = h("span.value", null, h("bdi", null, cut(fact.value, 200)), was, !fact.current && badge("past"));
  return row(".fact", () => app.inspect(fact.id), h("bdi.attribute", null, fact.attribute), value, h("time", null, period(fact)));
}

function conflict(app, { sides }) {
  const side = (one) => row(".side-of", () => app.inspect(one.id), h("bdi", null, cut(statement(one), 200)));
  return h(".conflict.card", null, side(sides[0]), badge("or", "contradicted"), side(sides[1]));
}

export default function facts(app, state) {
  const results = h("div");

  async function list() {
    const [all, conflicts] = await Promise.all([app.call("facts/history"), app.call("conflicts/list")]);
    const wanted = state.text.trim().toLowerCase();
    const matches = (one) => statement(one).toLowerCase().includes(wanted);
    const kept = all.filter((fact) => (fact.current || state.show === "all") && matches(fact));
    const disputes = conflicts.filter(({ sides }) => sides.some(matches));
    if (!kept.length && !disputes.length) {
      if (all.length) return empty("facts", "No fact matches", "Try other words, or include the past ones.");
      return empty("facts", "No facts yet", "They are drawn from plain statements, such as “I moved to Ghent”.");
    }
    const replaced = new Map(all.map((fact) => [fact.superseded_by, fact]));
    const subjects = [...Map.groupBy(kept.slice(-MOST), (fact) => fact.subject)].sort((a, b) => b[1].length - a[1].length);
    const table = ([subject, own]) => {
      own.sort((a, b) => a.attribute.localeCompare(b.attribute));
      const rows = own.map((fact) => factRow(app, fact, replaced.get(fact.id)));
      return section(h("bdi", null, subject), plural(own.length, "fact"), h(".card", null, rows));
    };
    return [
      disputes.length > 0 && section("Open conflicts", "both sides are kept", disputes.slice(-MOST).map((one) => conflict(app, one))),
      subjects.map(table),
      kept.length > MOST && h("p.note", null, `The latest ${MOST} of ${number(kept.length)}. Filter to see others.`),
    ];
  }

  const show = () => load(results, list);
  const form = controls(
    state,
    show,
    searchBox("text", "Filter", "Filter by subject, attribute or value"),
    choice("show", "Show", [["current", "Current"], ["all", "Current and past"]]),
  );
  show();
  return h(".narrow", null, header("Facts", "What is true now. Open one for its history and sources."), form, results);
}
