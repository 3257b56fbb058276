// Keeps a page up with its state. A watcher notes the fields that it reads, and runs again when one has a new value.
// State is replaced, never altered, so comparing values is cheap.

/** @typedef {Map<() => unknown, unknown>} Reads Each way of reading a value, and what it gave. */

/** @type {Set<{run: () => unknown, reads?: Reads}>} In the order that they run. */
const watchers = new Set();
/** @type {Reads | undefined} Those of the watcher that is running. */
let reads;
let isDue = false;

/**
 * Makes the fields that an object has visible to watchers. Private fields stay hidden from them.
 * @template {object} Target
 * @param {Target} target
 */
export function observe(target) {
  for (const [name, initial] of Object.entries(target)) {
    let value = initial;
    const read = () => value;
    Object.defineProperty(target, name, {
      get: () => noted(read, value),
      set(next) {
        if (!Object.is(next, value)) schedule();
        value = next;
      },
    });
  }
  return target;
}

/**
 * Runs a function before the page is next painted, and again when anything that it read has changed.
 * What it reads after an `await` does not count.
 * @param {() => unknown} run
 * @returns {() => void} Stops watching.
 */
export function watch(run) {
  const watcher = { run };
  watchers.add(watcher);
  schedule();
  return () => void watchers.delete(watcher);
}

/**
 * As `watch`, for what must happen once for each value, such as an animation. What `act` reads does not count.
 * @template Value
 * @param {() => Value} read
 * @param {(value: Value) => unknown} act
 */
export function onChange(read, act) {
  return watch(() => {
    const value = derived(read);
    untracked(() => act(value));
  });
}

/**
 * Gives a function's result, so that the watcher depends on the result and not on what it was worked out from.
 * The function is called again after every change of state.
 * @template Value
 * @param {() => Value} read
 */
export function derived(read) {
  return noted(read, untracked(read));
}

/**
 * Gives a function's result, without the watcher depending on it.
 * @template Value
 * @param {() => Value} read
 */
export function untracked(read) {
  return noting(undefined, read);
}

/**
 * Stands in for an object that is replaced whole, such as a view, so that a watcher depends only on the fields that it
 * reads. It always gives the latest object's fields, and cannot list them.
 * @template {object} Target
 * @param {() => Target} latest
 * @returns {Readonly<Target>}
 */
export function fieldsOf(latest) {
  /** @type {Record<PropertyKey, () => unknown>} One for each field, so that a field read in a loop is noted once. */
  const readers = Object.create(null);
  return new Proxy(/** @type {Target} */ ({}), {
    get: (_, name) => derived((readers[name] ??= () => latest()[/** @type {keyof Target} */ (name)])),
  });
}

/** @type {<Value>(read: () => unknown, value: Value) => Value} */
function noted(read, value) {
  if (reads && !reads.has(read)) reads.set(read, value);
  return value;
}

/** @type {<Value>(into: Reads | undefined, run: () => Value) => Value} */
function noting(into, run) {
  const outer = reads;
  reads = into;
  try {
    return run();
  } finally {
    reads = outer;
  }
}

function schedule() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) {
      const isCurrent = watcher.reads && [...watcher.reads].every(([read, value]) => Object.is(read(), value));
      if (!isCurrent) noting((watcher.reads = new Map()), watcher.run);
    }
  });
}
