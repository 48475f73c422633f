/** The faces of the cards, drawn as SVG on a 100 by 140 grid, with lettering of their own. */

import { isRed, rankOf } from "./cards.js";

const RED = "#cf2e22";
const BLACK = "#14191f";
const GOLD = "#e5b34e";
const SKIN = "#fbe9d2";

/** Strokes in a 20 by 30 box, so that an index looks the same whatever fonts a device has. */
const LETTERS = /** @type {Record<string, string>} */ ({
  A: "M1.5 28L10 2l8.5 26M4.5 20.5h11",
  2: "M2.5 8.5C3 0 17.5-.5 17.5 9c0 6-9 11-15 19H18",
  3: "M3 2h14L9 12.5C20.5 11.5 20.5 28 9.5 28q-5 0-7.5-4",
  4: "M14.5 28V2L1.5 21H19",
  5: "M16.5 2H5L3.5 14C9 9.5 18 11.5 18 19.5 18 29 6 30.5 2.5 24.5",
  6: "M13 2L3.5 16M10 12.6a7.7 7.7 0 100 15.4 7.7 7.7 0 000-15.4",
  7: "M2 2h16L7.5 28",
  8: "M10 2a6.4 5.9 0 100 11.8A6.4 5.9 0 0010 2m0 11.8a7.7 7.1 0 100 14.2 7.7 7.1 0 000-14.2",
  9: "M7 28l9.5-14M10 2a7.7 7.7 0 100 15.4A7.7 7.7 0 0010 2",
  T: "M.5 5L4 2v26M17.5 2c-8.5 0-8.5 26 0 26s8.5-26 0-26",
  J: "M8 2h8v18.5c0 10-13 10-13.5 2",
  Q: "M10.5 2c-12 0-12 26 0 26s12-26 0-26M11.5 20.5L20 29",
  K: "M3 2v26M17.5 2L3 18m5.5-5.5L18 28",
});

/** Shapes in a 20 by 20 box, centred on the origin. */
const PIPS = /** @type {Record<string, string>} */ ({
  C: "M0-10a4.7 4.7 0 00-3.9 7.3A4.7 4.7 0 10-1 4.2Q-1.2 8-3.6 10h7.2Q1.2 8 1 4.2a4.7 4.7 0 102.9-6.9A4.7 4.7 0 000-10",
  D: "M0-10.5Q3.5-4.6 8.4 0 3.5 4.6 0 10.5-3.5 4.6-8.4 0-3.5-4.6 0-10.5",
  H: "M0 10C-3 5-9.6 1.5-9.6-4c0-6.5 8-7.5 9.6-1.2C1.6-11.5 9.6-10.5 9.6-4 9.6 1.5 3 5 0 10",
  S: "M0-10.5C-3-6-9-3-9 2c0 5 6 6 8.1 2.4Q-1.2 8-3.6 10h7.2Q1.2 8 .9 4.4C3 8 9 7 9 2c0-5-6-8-9-12.5",
});

/** For ranks 2 to 10: the heights of the pairs of pips, then of those on the centre line. */
const PATTERNS = [
  [[], [56, 112]],
  [[], [52, 84, 116]],
  [[56, 112], []],
  [[54, 114], [84]],
  [[52, 84, 116], []],
  [[52, 84, 116], [68]],
  [
    [52, 84, 116],
    [68, 100],
  ],
  [[48, 72, 96, 120], [84]],
  [
    [48, 72, 96, 120],
    [60, 108],
  ],
];

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, fill = "currentColor") {
  const place = `translate(${x} ${y}) scale(${size / 20})`;
  return `<path d="${PIPS[suit]}" transform="${place}" fill="${fill}"/>`;
}

/** @param {string} rank @param {number} x @param {number} y @param {number} height */
function letter(rank, x, y, height) {
  const place = `translate(${x} ${y}) scale(${height / 30})`;
  return `<g transform="${place}">${line(LETTERS[rank], "currentColor", 4.6)}</g>`;
}

/** @param {string} path @param {string} colour @param {number} width */
function line(path, colour, width) {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
}

/** @param {string} path @param {string} fill */
const shape = (path, fill) => `<path d="${path}" fill="${fill}"/>`;

/** @param {string} card A jack, queen or king. */
function court(card) {
  const [robe, trim, sky] = isRed(card)
    ? [RED, "#7c1d1a", "#fae3c0"]
    : ["#22364d", BLACK, "#d9e6e4"];
  const face = shape("M39 64h22v14a11 12 0 01-22 0z", SKIN);
  const features = line("M43.5 74h3m7 0h3M50 75v5h-1.5", BLACK, 1.3);
  const figure = {
    J: [
      shape("M35 64h30v17q0 5-6 5H41q-6 0-6-5z", "#a8672c"),
      face,
      shape("M56 59q3-18 24-18-3 16-24 18", GOLD),
      shape("M32 64q0-13 20-12 15 1 15 12l-2 4H35z", robe),
      line("M36 66.5h28", GOLD, 3),
      line("M47 84.5q3 1 6-.5", RED, 1.4),
      line("M17 131V72", trim, 2),
      shape("M17 54l4.5 13-4.5 7-4.5-7z", trim),
    ],
    Q: [
      shape("M36 63h28q3 14 8 27-2 9-14 8H42q-12 1-14-8 5-13 8-27", trim),
      shape("M45 86h10l3 11-8 6-8-6z", SKIN),
      face,
      shape("M38 63h24v10q-8-2-12-7-4 5-12 7z", trim),
      shape("M37 64l-3-13 9 6 7-11 7 11 9-6-3 13z", GOLD),
      line("M34 49v0m16-5v0m16 5v0", robe, 4.5),
      shape("M46.5 84q3.5-2 7 0-3.5 3.5-7 0", RED),
    ],
    K: [
      shape("M35 64h30l2 22H33z", "#9aa0a3"),
      face,
      shape("M37 78q7 6 13 3 6 3 13-3 1 17-13 25-14-8-13-25", "#fffdf8"),
      line("M42 85q5 0 8-3 3 3 8 3", "#7d8488", 1.8),
      shape("M35 67l-3-21 10 9 8-13 8 13 10-9-3 21z", GOLD),
      line("M42 62v0m8 0v0m8 0v0", robe, 3.6),
      shape("M83 50l3 6v46h-6V56z", "#7d8488"),
      line("M77 103h12m-6 0v12", GOLD, 3),
    ],
  }[card[0]];
  return [
    `<rect x="8" y="37" width="84" height="95" rx="4" fill="${sky}"/>`,
    `<circle cx="50" cy="74" r="29" fill="#fffdf8" opacity=".65"/>`,
    shape("M17 132v-15q0-19 25-24h16q25 5 25 24v15z", robe),
    line("M33 98l17 9 17-9M22 114l6 4 6-4m-12 7l6 4 6-4m32-7l6 4 6-4m-12 7l6 4 6-4", GOLD, 2),
    pip(card[1], 50, 120, 16, "#fffdf8"),
    ...(figure ?? []),
    features,
  ].join("");
}

/** @param {string} card */
function picture(card) {
  const [rank, suit] = [rankOf(card), card[1]];
  if (rank > 10) return court(card);
  if (rank === 1) return line("M50 42l36 42-36 42-36-42z", GOLD, 1.4) + pip(suit, 50, 83, 38);
  const [pairs, singles] = PATTERNS[rank - 2];
  const size = rank > 8 ? 20 : rank > 6 ? 22 : 25;
  return [
    ...pairs.flatMap((y) => [pip(suit, 26, y, size), pip(suit, 74, y, size)]),
    ...singles.map((y) => pip(suit, 50, y, size)),
  ].join("");
}

/**
 * The suit beside a rank. A red one is hollow, which tells it from black without colour.
 * @param {string} card @param {number} x @param {number} y @param {number} size
 */
function indexPip(card, x, y, size) {
  const core = isRed(card) ? pip(card[1], x, y, size * 0.46, "#fffdf8") : "";
  return pip(card[1], x, y, size) + core;
}

/**
 * "full" has pips or a portrait, and "bold" a large index for small cards. The "-left" and "-right"
 * styles put the suit under the rank, for a card of which only that edge shows.
 * @typedef {`${"full" | "bold"}${"" | "-left" | "-right"}`} Style
 * @param {string} card
 * @param {Style} style
 */
function drawing(card, style) {
  const [rank, suit] = card;
  const mark = rankOf(card) > 10 ? shape("M0 131h100v9H0z", GOLD) : "";
  return {
    full: () => letter(rank, 8, 6, 22) + indexPip(card, 83, 17, 20) + picture(card),
    bold: () => letter(rank, 8, 6, 37) + indexPip(card, 74, 24, 36) + pip(suit, 50, 103, 46) + mark,
    "full-left": () => letter(rank, 8, 6, 22) + indexPip(card, 16, 47, 19),
    "bold-left": () => letter(rank, 8, 6, 37) + indexPip(card, 22, 72, 33),
    "full-right": () => letter(rank, 76, 6, 22) + indexPip(card, 84, 47, 19),
    "bold-right": () => letter(rank, 65, 6, 37) + indexPip(card, 78, 72, 33),
  }[style]();
}

/** @param {string} content @param {string} viewBox @param {string} colour */
function image(content, viewBox, colour) {
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}" color="${colour}" ` +
    `stroke-linecap="round" stroke-linejoin="round">${content}</svg>`;
  return `url('data:image/svg+xml,${svg.replaceAll("#", "%23")}')`;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/** A card's face, as a CSS image. @param {string} card @param {Style} style */
export function faceImage(card, style) {
  const face =
    drawn.get(card + style) ??
    image(drawing(card, style), "0 0 100 140", isRed(card) ? RED : BLACK);
  drawn.set(card + style, face);
  return face;
}

/** The faint suit on an empty foundation, as a CSS image. @param {string} suit */
export function suitMark(suit) {
  return image(pip(suit, 11, 11, 20), "0 0 22 22", "#ffffff38");
}
