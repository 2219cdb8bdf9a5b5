// Gives WGSL files to Dawn, the WebGPU of Chromium, and prints why it refuses any.
//   node dawn.mjs FILE...
import { readFileSync } from "node:fs";
import { create } from "webgpu";

// The null back end validates without a GPU.
const gpu = create(["backend=null", "enable-dawn-features=allow_unsafe_apis"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });

const files = process.argv.slice(2);
let refused = 0;
for (const file of files) {
  device.pushErrorScope("validation");
  device.createShaderModule({ code: readFileSync(file, "utf8") });
  const error = await device.popErrorScope();
  if (error) {
    refused += 1;
    console.log(`${file}: ${error.message.split("\n").slice(0, 3).join("\n")}\n`);
  }
}
console.log(`${files.length - refused} passed, ${refused} failed`);
process.exit(files.length > 0 && refused === 0 ? 0 : 1);
