// The map as a PNG, with a caption and its key, so that it can stand alone.
import { index } from "../data.js";
import { h } from "../dom.js";
import { filterCaptions } from "../filters.js";
import { currentMeasure } from "../measures.js";
import { ink } from "../palette.js";
import { isSearching } from "../results.js";
import { download } from "../save.js";
import { view } from "../view.js";
import { paintSwatch } from "./legend.js";
import { font } from "./paint.js";

const MARGIN = 16;
const ROW = 22;

/**
 * @param {Pen} pen
 * @param {KeyEntry[]} key
 * @param {number} width
 */
function flow(pen, key, width) {
  let [x, row] = [MARGIN, 0];
  pen.font = font("400 12px");
  return key.map((entry) => {
    const length = pen.measureText(entry.label).width + 40;
    if (x > MARGIN && x + length > width) [x, row] = [MARGIN, row + 1];
    x += length;
    return { entry, x: x - length, row };
  });
}

/**
 * @param {HTMLCanvasElement} map
 * @param {KeyEntry[]} key
 */
export function saveImage(map, key) {
  const { clientWidth: width, clientHeight: height } = map;
  const ratio = map.width / width;
  const image = h("canvas");
  const pen = /** @type {Pen} */ (image.getContext("2d"));
  const placed = flow(pen, key, width);
  const rows = (placed.at(-1)?.row ?? 0) + 2;
  image.width = map.width;
  image.height = Math.ceil((height + rows * ROW + MARGIN) * ratio);
  pen.fillStyle = ink("map");
  pen.fillRect(0, 0, image.width, image.height);
  pen.drawImage(map, 0, 0);

  pen.scale(ratio, ratio);
  pen.translate(0, height + MARGIN);
  pen.textBaseline = "middle";
  pen.fillStyle = ink("ink");
  pen.font = font("600 12px");
  const caption = [
    document.title,
    ...filterCaptions(),
    isSearching() && `“${view.q}”`,
    `Size: ${currentMeasure().label}`,
    ...index.credits,
  ];
  pen.fillText(caption.filter(Boolean).join(" · "), MARGIN, 0, width - 2 * MARGIN);
  pen.font = font("400 12px");
  for (const { entry, x, row } of placed) {
    pen.save();
    pen.translate(x + 8, (row + 1) * ROW);
    pen.fillText(entry.label, 14, 0);
    paintSwatch(pen, entry);
    pen.restore();
  }
  image.toBlob((blob) => blob && download(blob, "citegraph-map.png"));
}
