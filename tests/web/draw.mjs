// Opens the wgpu example in headless Chromium, and holds its canvas to the README's picture.
//   node draw.mjs CHROMIUM SITE PICTURE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

// As for the native examples: drivers round and rasterise a little differently.
const CHANNEL_TOLERANCE = 12;
const MOST_DIFFERENT_SHARE = 0.01;

const [executablePath, site, picture] = process.argv.slice(2);
const args = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--disable-background-networking"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage();
page.on("console", (message) => console.log(message.text()));
// WebGPU needs a secure origin. The files come from here, so no server listens there.
await page.route("http://localhost/*", (route) =>
  route.fulfill({ path: join(site, new URL(route.request().url()).pathname) }),
);
await page.goto("http://localhost/index.html");
await page.waitForFunction(() => document.querySelector("canvas") || document.body.innerText, null, { timeout: 120_000 });

const share = await page.evaluate(
  async ([url, tolerance]) => {
    const canvas = document.querySelector("canvas");
    if (!canvas) throw new Error(document.body.innerText);
    const context = canvas.getContext("2d");
    const pixels = () => context.getImageData(0, 0, canvas.width, canvas.height).data;
    const drawn = pixels();
    context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0);
    const different = new Set();
    pixels().forEach((channel, at) => Math.abs(channel - drawn[at]) > tolerance && different.add(at >> 2));
    return different.size / (canvas.width * canvas.height);
  },
  [`data:image/png;base64,${readFileSync(picture, "base64")}`, CHANNEL_TOLERANCE],
);
await browser.close();
console.log(`${(100 * share).toFixed(2)}% of the pixels differ`);
process.exit(share <= MOST_DIFFERENT_SHARE ? 0 : 1);
