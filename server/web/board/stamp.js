// Draws one shape at many cells. Copying its pixels is several times faster than tracing it anew.
import { make, penOf } from "../shared/page.js";

/**
 * @param {CanvasRenderingContext2D} pen in units of cells
 * @param {import("../shared/camera.js").Cell[]} cells
 * @param {number} extent how far the shape goes from a cell's centre, in cells
 * @param {(pen: CanvasRenderingContext2D) => void} draw the shape, about the origin
 */
export function stamp(pen, cells, extent, draw) {
  if (cells.length === 0) return;
  const { a: scale, e: left, f: top } = pen.getTransform();
  const half = Math.ceil(extent * scale) + 1;
  const shape = make("canvas", { width: 2 * half, height: 2 * half });
  const shapePen = penOf(shape);
  shapePen.setTransform(scale, 0, 0, scale, half, half);
  draw(shapePen);
  pen.save();
  pen.resetTransform();
  for (const { row, column } of cells) {
    const [x, y] = [left + (column + 0.5) * scale, top + (row + 0.5) * scale];
    pen.drawImage(shape, Math.round(x) - half, Math.round(y) - half);
  }
  pen.restore();
}
