// The runtime's health and the scope's latest changes, read again every two seconds while they are in view.

import { call } from "../api.js";
import { auditEntry } from "../detail.js";
import { h } from "../dom.js";
import { bytes, number, words } from "../format.js";
import { badge, header, load, properties, section } from "../parts.js";

const INTERVAL = 2000;
const JOBS = {
  router: "Gives each scope's writes a fair turn",
  persistence: "The only writer; commits in groups",
  focus: "Holds the indexes of the scopes in use",
  graph: "Holds associations and timelines",
  scheduler: "Consolidates in the background",
};

function actor([name, { state, restarts, queue_depth }]) {
  const figures = properties([["Queued", number(queue_depth)], ["Restarts", number(restarts)]]);
  return h(".card.actor", { "data-actor": name }, h(".byline", null, h("h3", null, name), badge(state)), h("p", null, JOBS[name]), figures);
}

function report(status, log) {
  const { store } = status;
  const change = (entry) => auditEntry(entry, [h("span", null, words(entry.family)), h("code", null, entry.id)]);
  const figures = properties([
    ["Backend", store.backend],
    ["Size", bytes(store.size_bytes)],
    ["Scopes", number(store.scopes)],
    ...Object.entries(store.counts).map(([family, count]) => [`${words(family)} records`, number(count)]),
    ["Scopes in memory", `${number(status.hot_scopes)} (${bytes(status.hot_bytes)})`],
    ["Embedder", status.embedder ?? "none"],
    ["Missing vectors", status.embedder && number(status.missing_vectors)],
  ]);
  const changes = log.length ? h("ol.audit", null, log.map(change)) : h("p.note", null, "Nothing has happened in this scope.");
  return [
    h(".actors", null, Object.entries(status.actors).map(actor)),
    h(
      ".columns.with-list",
      null,
      section("Latest changes", "in this scope, by any process", h(".card.padded", null, changes)),
      section("Store", "all scopes", h(".card.padded", null, figures), status.notes.map((note) => h("p.note", null, note))),
    ),
  ];
}

export default function actors(app) {
  const results = h(".live");
  const read = async () => report(...(await Promise.all([call("status"), app.call("history/log", { limit: 14, newest: true })])));
  async function watch() {
    if (!document.hidden || !results.hasChildNodes()) await load(results, read);
    setTimeout(() => results.isConnected && watch(), INTERVAL);
  }
  watch();
  return [header("Actors", "The runtime that serves this page, live."), results];
}
