// Draws a board and its placement on the canvas.

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{board: string[], grid?: string[], certificate?: string[], cursor?: Cell}} View */

/** @param {string[] | undefined} rows @param {string} symbol @param {(x: number, y: number) => void} draw */
function forEachCell(rows, symbol, draw) {
  rows?.forEach((row, y) => {
    for (let x = row.indexOf(symbol); x >= 0; x = row.indexOf(symbol, x + 1)) draw(x, y);
  });
}

/** @param {string} name */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Sizes the canvas to its card, and returns the device pixels of a cell. @param {HTMLCanvasElement} canvas @param {string[]} board */
function fit(canvas, board) {
  const room = (canvas.parentElement?.clientWidth ?? 0) - 32;
  const side = Math.min(
    room / board[0].length,
    Math.max(innerHeight * 0.6, 260) / board.length,
    56,
  );
  const pixels = Math.max(1, Math.floor(side * devicePixelRatio));
  canvas.width = board[0].length * pixels;
  canvas.height = board.length * pixels;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  return pixels;
}

/** @param {CanvasRenderingContext2D} pen @param {string[]} board @param {number} pixels */
function drawCells(pen, board, pixels) {
  const line = pixels >= 8 ? 1 / pixels : 0;
  pen.fillStyle = colour("line");
  pen.fillRect(0, 0, board[0].length, board.length);
  pen.fillStyle = colour("cell");
  for (const symbol of ".G")
    forEachCell(board, symbol, (x, y) => pen.fillRect(x, y, 1 - line, 1 - line));
  pen.fillStyle = colour("removed");
  forEachCell(board, "#", (x, y) => pen.fillRect(x, y, 1, 1));
}

/** @param {CanvasRenderingContext2D} pen @param {string[] | undefined} certificate */
function drawDominoes(pen, certificate) {
  pen.fillStyle = colour("domino");
  pen.strokeStyle = colour("domino-edge");
  pen.lineWidth = 0.05;
  for (const [symbol, width, height] of /** @type {const} */ ([
    [">", 2, 1],
    ["v", 1, 2],
  ])) {
    forEachCell(certificate, symbol, (x, y) => {
      pen.beginPath();
      pen.roundRect(x + 0.09, y + 0.09, width - 0.18, height - 0.18, 0.41);
      pen.fill();
      pen.stroke();
    });
  }
}

/** @param {CanvasRenderingContext2D} pen @param {View} view @param {number} pixels */
function drawGuardians(pen, { board, grid }, pixels) {
  pen.fillStyle = colour("guardian");
  forEachCell(grid, "G", (x, y) => {
    if (board[y]?.[x] !== ".") return;
    if (pixels < 4) return pen.fillRect(x, y, 1, 1);
    pen.beginPath();
    pen.arc(x + 0.5, y + 0.5, 0.28, 0, 2 * Math.PI);
    pen.fill();
  });
  pen.fillStyle = colour("pin");
  pen.strokeStyle = colour("removed");
  pen.lineWidth = 0.06;
  forEachCell(board, "G", (x, y) => {
    const diamond = new Path2D(`M${x + 0.12} ${y + 0.5}l.38-.38 .38 .38-.38 .38z`);
    pen.fill(diamond);
    pen.stroke(diamond);
  });
}

/** @param {HTMLCanvasElement} canvas @param {View} view */
export function drawBoard(canvas, view) {
  const pixels = fit(canvas, view.board);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(pixels, pixels);
  drawCells(pen, view.board, pixels);
  drawDominoes(pen, view.certificate);
  drawGuardians(pen, view, pixels);
  if (view.cursor) {
    pen.strokeStyle = colour("bad");
    pen.lineWidth = Math.max(0.1, 2 / pixels);
    pen.strokeRect(view.cursor.column + 0.05, view.cursor.row + 0.05, 0.9, 0.9);
  }
}
