// The `holdfast` object that a user's script adds actions, invariants and set-up to.

/** @typedef {{click: string} | {type: string, text: string} | {press: string} | (() => unknown)} SetupStep */

/** @type {Map<string, {when: () => unknown, run: () => unknown}>} */
export const customActions = new Map();

/** @type {Map<string, () => unknown>} */
const invariants = new Map();

/** @type {SetupStep[]} */
export const setupSteps = [];

export const extensions = {
  /** @param {string} name @param {() => unknown} run @param {() => unknown} when */
  action(name, run, when = () => true) {
    customActions.set(name, { when, run });
  },
  /** @param {string} name @param {() => unknown} holds fails by returning false or by throwing */
  invariant(name, holds) {
    invariants.set(name, holds);
  },
  /** @param {SetupStep[]} steps */
  setup(...steps) {
    setupSteps.push(...steps);
  },
};

/** @param {string} name */
export function isCustomActionOffered(name) {
  try {
    return Boolean(customActions.get(name)?.when());
  } catch {
    return false; // What it looks for is not on this page.
  }
}

/** A message for each invariant that does not hold. */
export async function brokenInvariants() {
  const broken = [];
  for (const [name, holds] of invariants) {
    try {
      if ((await holds()) === false) broken.push(name);
    } catch (error) {
      broken.push(`${name}: ${error}`);
    }
  }
  return broken;
}
