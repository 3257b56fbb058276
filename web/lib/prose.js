// A scenario's own text, and links to its rules.

import { address } from "./api.js";
import { h } from "./dom.js";

/** @param {string} text With a blank line between paragraphs. */
export function paragraphs(text) {
  return text.split(/\n\s*\n/).map((paragraph) => h("p", {}, paragraph));
}

/**
 * It opens beside the game. A roll that follows from a rule, such as `houter.train-hit.cargo`, leads to that rule.
 * @param {string} rule A rule's id, or just a ruleset.
 * @param {string} [text]
 */
export function ruleLink(rule, text = "rule") {
  const [ruleset, name] = rule.split(".");
  const href = address(`/rules/${ruleset}${name ? `#${ruleset}.${name}` : ""}`);
  const label = name && `Read the rule: ${name.replaceAll("-", " ")}`;
  return h("a", { href, target: "_blank", class: name && "rule", "aria-label": label }, text);
}
