/** The cipher that the engine lends to pypdf, which has none for AES in WebAssembly. */

import { cbc, ecb } from "@noble/ciphers/aes.js";
import type { PyProxy } from "pyodide/ffi";

const unpadded = { disablePadding: true };
const bytes = (python: PyProxy): Uint8Array => python.toJs();

export const aes = {
  cbc_decrypt: (key: PyProxy, iv: PyProxy, data: PyProxy) => cbc(bytes(key), bytes(iv), unpadded).decrypt(bytes(data)),
  cbc_encrypt: (key: PyProxy, iv: PyProxy, data: PyProxy) => cbc(bytes(key), bytes(iv), unpadded).encrypt(bytes(data)),
  ecb_decrypt: (key: PyProxy, data: PyProxy) => ecb(bytes(key), unpadded).decrypt(bytes(data)),
  ecb_encrypt: (key: PyProxy, data: PyProxy) => ecb(bytes(key), unpadded).encrypt(bytes(data)),
};
