// Seeded stand-ins for Math.random and crypto's randomness.

export const generator = { state: 0 };

/** The next 32 bits of SplitMix32. */
function nextBits() {
  generator.state = (generator.state + 0x9e3779b9) | 0;
  let bits = Math.imul(generator.state ^ (generator.state >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** @param {Window & typeof globalThis} realm */
export function seedRandomness(realm) {
  realm.Math.random = () => nextBits() / 2 ** 32;
  const fill = realm.crypto.getRandomValues.bind(realm.crypto);
  realm.crypto.getRandomValues = (array) => {
    const view = /** @type {ArrayBufferView} */ (fill(array));
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = nextBits();
    return array;
  };
  realm.crypto.randomUUID = () =>
    /** @type {ReturnType<Crypto["randomUUID"]>} */ (
      "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (digit) =>
        (digit === "x" ? nextBits() & 15 : 8 + (nextBits() & 3)).toString(16),
      )
    );
}
