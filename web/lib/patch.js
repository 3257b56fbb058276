// Brings a view up to date by a step's patch.

/**
 * Applies an RFC 7386 merge patch. What it leaves alone keeps its identity, and so is not drawn again.
 * @type {(target: any, patch: any) => any}
 */
export function patched(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = new Map(typeof target === "object" && !Array.isArray(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) result.delete(name);
    else result.set(name, patched(result.get(name), value));
  }
  return Object.fromEntries(result);
}
