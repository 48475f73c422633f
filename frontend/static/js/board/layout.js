/** Where the piles and their cards go on a board of a given size. */

/**
 * A pile's area, and the width of its cards. A mirrored waste has its top card on the left.
 * @typedef {{x: number, y: number, width: number, height: number, card: number, mirrored?: boolean}} Area
 * @typedef {{x: number, y: number, buried: boolean}} Spot A card's place within its pile's area.
 * @typedef {{areas: Area[], bold: boolean, labelled: boolean}} Layout The areas are the ten
 *   columns, the stock, the waste and the eight foundations.
 */

export const TALLNESS = 1.4;
const SMALLEST_FULL_FACE = 62;
const LABEL = 17;

/** @param {number} x @param {number} y @param {number} card @returns {Area} */
function area(x, y, card, width = card, height = card * TALLNESS) {
  return { x, y, card, width, height };
}

/** @param {number} count @param {(index: number) => Area} place */
const several = (count, place) => Array.from({ length: count }, (_, index) => place(index));

/**
 * Each shape leaves room for the longest column there can be: three cards down and thirteen up.
 * @param {number} width
 * @param {number} height
 * @param {{largeIndex: boolean, leftHanded: boolean, labelled: boolean}} options
 * @returns {Layout}
 */
export function layOut(width, height, { largeIndex, leftHanded, labelled }) {
  const label = labelled ? LABEL : 0;
  const low = labelled && height < 480 && width > 1.5 * height;
  const shape = height > 0.95 * width ? upright : low ? sideways : wide;
  const plain = shape(width, height, label);
  // The wide shape has its stock on the left already.
  const areas = leftHanded && shape !== wide ? mirror(plain, width) : plain;
  return { areas, labelled, bold: largeIndex || areas[0].card < SMALLEST_FULL_FACE };
}

/**
 * Swaps left and right, but keeps the columns and the suits in their order.
 * @param {Area[]} areas @param {number} width
 */
function mirror(areas, width) {
  return [areas.slice(0, 10), [areas[10]], [areas[11]], areas.slice(12)].flatMap((group) => {
    const last = group[group.length - 1];
    const shift = width - group[0].x - last.x - last.width;
    return group.map((each) => ({ ...each, x: each.x + shift, mirrored: true }));
  });
}

/**
 * The waste, the stock and smaller foundations in a row above the columns.
 * @param {number} width @param {number} height @param {number} label
 */
function wide(width, height, label) {
  const card = Math.min(width / 11.4, height / (label ? 7 : 6));
  const pitch = Math.min((width - 0.4 * card - card) / 9, card * 1.25);
  const left = (width - 9 * pitch - card) / 2;
  const top = label ? label + card * 0.08 : card * 0.2;
  const columnsTop = top + card * (TALLNESS + 0.18) + label;
  const homePitch = (6 * pitch - card * 0.25) / 8;
  const home = Math.min(homePitch * 0.93, card);
  const homeLeft = left + 9 * pitch + card - home - 7 * homePitch;
  return [
    ...several(10, (i) => area(left + i * pitch, columnsTop, card, card, height - columnsTop - 6)),
    area(left + 3 * pitch, top, card),
    area(left, top, card, 2 * pitch + card),
    ...several(8, (i) => area(homeLeft + i * homePitch, top, home)),
  ];
}

/**
 * Foundations above the columns; the waste and the stock below, larger and under the thumb.
 * @param {number} width @param {number} height @param {number} label
 */
function upright(width, height, label) {
  const pitch = (width - 4) / 10;
  const card = pitch * 0.93;
  const left = (width - 9 * pitch - card) / 2;
  const columnsTop = 8 + card * TALLNESS + Math.max(label, 6);
  const hand = Math.max(card, Math.min(56, height / 9));
  const handTop = height - hand * TALLNESS - 8;
  const stock = width - left - 4 - hand;
  const depth = handTop - label - columnsTop;
  return [
    ...several(10, (i) => area(left + i * pitch, columnsTop, card, card, depth)),
    area(stock, handTop, hand),
    area(left + 4, handTop, hand, stock - left - 14),
    ...several(8, (i) => area(left + (i + 1) * pitch, 7, card)),
  ];
}

/**
 * Columns at full height, with everything else beside them.
 * @param {number} width @param {number} height @param {number} label
 */
function sideways(width, height, label) {
  const pitch = (width - 20) / 13.2;
  const card = Math.min(pitch * 0.93, (height - label - 4) / 7);
  const side = 14 + 10 * pitch;
  const room = width - side - 6;
  const home = Math.min(card, room / 4 - 3);
  const wasteTop = 8 + 2 * (home * TALLNESS + 4) + label;
  const hand = Math.min(card * 1.15, (height - wasteTop - label - 10) / 2 / TALLNESS);
  return [
    ...several(10, (i) => area(6 + i * pitch, label, card, card, height - label - 4)),
    area(side + room - hand, wasteTop + hand * TALLNESS + label + 2, hand),
    area(side, wasteTop, hand, room),
    ...several(8, (i) =>
      area(side + ((i >> 1) * (room - home)) / 3, 8 + (i % 2) * (home * TALLNESS + 4), home),
    ),
  ];
}

/**
 * @param {string} pile
 * @param {Area} area
 * @param {number} count The cards in the pile.
 * @param {number} down How many of them, in a column, are face down.
 * @param {boolean} bold
 * @returns {Spot[]}
 */
export function spots(pile, { card, width, height, mirrored }, count, down, bold) {
  const indices = Array.from({ length: count }, (_, index) => index);
  if (pile === "s" || pile === "^") {
    return indices.map((index) => ({ x: 0, y: 0, buried: index < count - 3 }));
  }
  if (pile === "w") {
    // The top card keeps one place, next to the stock, so that the hand can learn it.
    const room = width - card;
    const steps = Math.max(1, Math.floor(room / (card * (bold ? 0.43 : 0.3))));
    return indices.map((index) => {
      const depth = count - 1 - index;
      const away = (room * Math.min(depth, steps)) / steps;
      return { x: mirrored ? away : room - away, y: 0, buried: depth > steps };
    });
  }
  // Face-down cards give up their room first.
  const room = height - card * TALLNESS;
  const covered = Math.max(0, count - down - 1);
  const readable = card * (bold ? 0.66 : 0.34);
  // Small cards spread into spare felt, which makes each easier to tap.
  const roomy = card * (bold ? 0.8 : 0.34);
  const downStep = Math.max(
    card * 0.06,
    Math.min(card * (bold ? 0.32 : 0.14), (room - covered * readable) / (down || 1)),
  );
  const upStep = Math.min(roomy, (room - down * downStep) / (covered || 1));
  return indices.map((index) => ({
    x: 0,
    y: Math.min(index, down) * downStep + Math.max(0, index - down) * upStep,
    buried: false,
  }));
}
