// Pin, forget, restore and erase, each confirmed, with a reason for the audit.

import { fill, h } from "./dom.js";
import { cut } from "./format.js";
import { modal, toast } from "./parts.js";

const VERBS = {
  pin: { name: "Pin", done: "Pinned.", effect: "It will be in every prompt for this scope, whatever the question." },
  unpin: { name: "Unpin", done: "Unpinned.", effect: "It will be recalled only when it bears on the question." },
  restore: { name: "Restore", done: "Restored.", effect: "It returns as it was, with all that was derived from it." },
  forget: {
    name: "Forget",
    done: "Forgotten. It can be restored from Moments.",
    effect: "It is hidden from recall, with the facts and links derived from it. You can restore it later.",
  },
  erase: {
    name: "Erase",
    done: "Erased.",
    effect: "Every version is destroyed, with all that was derived from it. This cannot be undone.",
    final: true,
  },
};

function confirm(app, verb, moment, after) {
  const { name, done, effect, final } = VERBS[verb];
  const reason = h("input", { required: final, pattern: ".*\\S.*", autocomplete: "off" });
  const failure = h("p.refused", { role: "alert" });
  const go = h(final ? "button.danger.solid" : "button.primary", null, final ? "Erase for good" : name);

  async function onsubmit(event) {
    event.preventDefault();
    go.disabled = true;
    try {
      await app.call(verb, { id: moment.id, reason: reason.value.trim() || null });
    } catch (error) {
      go.disabled = false;
      return fill(failure, `${error.message} ${error.hint}`);
    }
    dialog.close();
    after(verb);
    toast(done);
  }

  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = [
    h("h2", null, `${name} this moment?`),
    h("blockquote.prose", { dir: "auto" }, cut(moment.text, 240)),
    h("p", null, effect),
    h("label.field", null, final ? "Reason (kept in the audit, so do not quote the moment)" : "Reason (optional)", reason),
    failure,
    h(".buttons", null, cancel, go),
  ];
  const dialog = modal(".confirm", `${name} this moment?`, h("form", { onsubmit }, form));
}

export function actions(app, moment, after) {
  if (app.server.read_only) return null;
  const verbs = moment.state === "forgotten" ? ["restore", "erase"] : [moment.pinned ? "unpin" : "pin", "forget", "erase"];
  const button = (verb) =>
    h(VERBS[verb].final ? "button.danger" : "button", { onclick: () => confirm(app, verb, moment, after) }, VERBS[verb].name);
  return h(".actions", null, verbs.map(button));
}
