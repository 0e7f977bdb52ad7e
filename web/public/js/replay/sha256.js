// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold `crypto.subtle` from pages served over plain http, which
// is how a family reaches a server at home.

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime !== 0)) PRIMES.push(number);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const view = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  let state = INITIAL_STATE;
  for (let offset = 0; offset < padded.length; offset += BLOCK_BYTES) {
    const block = Array.from({ length: 16 }, (_, index) => view.getInt32(offset + 4 * index));
    state = compress(state, block);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/**
 * @param {number[]} state
 * @param {number[]} words the block's sixteen, which grow here to one a round
 */
function compress(state, words) {
  for (let round = 16; round < 64; round++) {
    const [early, late] = [words[round - 15], words[round - 2]];
    const earlyMix = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const lateMix = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    words[round] = (words[round - 16] + earlyMix + words[round - 7] + lateMix) | 0;
  }
  let working = state;
  for (let round = 0; round < 64; round++) {
    const [a, b, c, d, e, f, g, h] = working;
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUND_CONSTANTS[round] + words[round];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    working = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return state.map((word, index) => (word + working[index]) | 0);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  /** @type {(pad: number, rest: Uint8Array) => Uint8Array} */
  const hashPadded = (pad, rest) => sha256(Uint8Array.from([...block.map((byte) => byte ^ pad), ...rest]));
  return hashPadded(0x5c, hashPadded(0x36, message));
}
