// Pictures, as the browser decodes them.
import { make, penOf, pngOf } from "../shared/page.js";

/** A drawing in SVG has no pixels of its own, and gets this many along its longer side. */
const VECTOR_SIDE = 3000;
/** How a PNG and a JPEG begin. A file's name, and so its type, may be that of another form. */
const SIGNATURES = ["137,80,78", "255,216,255"];

/** Undefined where the browser cannot decode it. @param {Blob} file */
export async function decoded(file) {
  const image = make("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    return undefined;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The picture on white paper, as a PNG. @param {HTMLImageElement} image @param {boolean} isVector */
export async function rasterised(image, isVector) {
  const scale = isVector ? VECTOR_SIDE / Math.max(image.width, image.height) : 1;
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const canvas = make("canvas", { width, height });
  const pen = penOf(canvas);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return { png: await pngOf(canvas), width, height };
}

/**
 * A picture in a form that the server reads too, with its size; none if the browser cannot decode it.
 * @param {File} file
 */
export async function readable(file) {
  const image = await decoded(file);
  if (!image) return undefined;
  if (SIGNATURES.includes(new Uint8Array(await file.slice(0, 3).arrayBuffer()).join()))
    return { file, width: image.width, height: image.height };
  const { png, width, height } = await rasterised(image, file.type === "image/svg+xml");
  return { file: new File([png], `${file.name}.png`, { type: png.type }), width, height };
}

/** @param {File | Blob} blob @returns {Promise<string>} */
export function dataUrlOf(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** The page's policy lets it fetch no such URL. @param {string} url in base 64 @param {string} name */
export function fileOfDataUrl(url, name) {
  const [, type, digits] = /^data:([^;,]*)[^,]*,(.*)$/s.exec(url) ?? [];
  return new File([Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0))], name, { type });
}
