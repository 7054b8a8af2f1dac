/** What outlives a reload. A browser may deny storage to a framed page, and the game must go on without it. */

/** @param {() => Storage} area */
function shelf(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /**
     * @param {string} key
     * @returns {any}
     */
    get(key) {
      try {
        return unsaved.has(key) ? unsaved.get(key) : JSON.parse(area().getItem(`qorgan.${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value null removes it
     */
    set(key, value) {
      try {
        if (value === null) area().removeItem(`qorgan.${key}`);
        else area().setItem(`qorgan.${key}`, JSON.stringify(value));
      } catch {
        unsaved.set(key, value);
      }
    },
  };
}

export const device = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);
