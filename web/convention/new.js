// The page that creates a convention.

import { address } from "../lib/api.js";
import { callAsOwner, keepOwnersKey } from "../lib/creating.js";
import { form, h } from "../lib/dom.js";
import { openKeyring } from "../lib/keyring.js";
import { recall } from "../lib/storage.js";
import { trying } from "../lib/trying.js";
import { rememberConvention } from "./known.js";
import { callPatiently, root } from "./page.js";
import { reachWarning } from "./reach.js";

const NEEDS_KEY =
  "Only its owner can run a convention on this server. Open the owner's link, which the server printed when it first started, and then come back here.";

/** @param {string} name */
async function create(name) {
  /** @type {Schema<"CreatedConvention">} */
  const created = await callAsOwner("/v1/conventions", { body: { name } }, NEEDS_KEY);
  rememberConvention(created.id, { name, organiserToken: created.organiser_token });
  // The token goes in the link too, in case this browser refuses storage.
  location.assign(address(`/conventions/${created.id}/organise#token=${created.organiser_token}`));
}

function nameForm() {
  const name = h("input", { required: true, maxlength: 80, autocomplete: "off" });
  const [alert, attempt] = trying();
  const submit = () => attempt(() => create(name.value.trim()));
  const fields = [h("label", {}, "The convention's name", name), h("button", { class: "primary" }, "Create it")];
  return h("div", {}, form("join", submit, fields), alert);
}

keepOwnersKey();
addEventListener("hashchange", () => location.reload());
await openKeyring(callPatiently);
const mayCreate = !(await callPatiently("/v1/server")).needs_key || recall("key") !== undefined;
const start = mayCreate ? nameForm() : h("p", { class: "problem" }, NEEDS_KEY);
document.getElementById("start")?.append((await reachWarning()) ?? "", start);
root.querySelector("input")?.focus();
