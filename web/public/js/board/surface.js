// The printed board: all that does not move.

/** @import { Arm, Layout, Rules, Square } from "../api/types.js" */
import { s } from "../dom.js";
import { ARROW, EMBLEMS, GLOBE, STAR, at, pointList } from "./shapes.js";

/** @type {Record<string, string | undefined>} */
const MARK_SHAPES = { start: ARROW, safe_star: STAR, globe: GLOBE, jump_star: STAR };

/**
 * @param {Layout} layout
 * @param {Partial<Rules>} rules
 * @param {Arm[]} armsInPlay
 */
export function surface(layout, rules, armsInPlay) {
  return s(
    "g",
    { class: `surface ${layout.square_shape}` },
    sheen(),
    s("polygon", { class: "frame", points: pointList(layout.outline) }),
    s("polygon", { class: "plate", points: pointList(layout.outline) }),
    layout.square_shape === "circle" && s("polygon", { class: "route", points: pointList(layout.track) }),
    layout.track.map((square) => tile(layout, square, "tile")),
    layout.arms.map((arm) => home(layout, arm, armsInPlay.includes(arm) ? (rules.tokens ?? 4) : 0)),
    marks(layout, rules),
  );
}

/** Light from the top left, to lay over any colour. */
function sheen() {
  const stops = [
    s("stop", { offset: 0, "stop-color": "#fff", "stop-opacity": 0.26 }),
    s("stop", { offset: 0.5, "stop-color": "#888", "stop-opacity": 0 }),
    s("stop", { offset: 1, "stop-color": "#000", "stop-opacity": 0.22 }),
  ];
  return s("linearGradient", { id: "sheen", x2: 1, y2: 1 }, stops);
}

/**
 * A shape in its arm's colour.
 * @param {"polygon" | "circle"} tag
 * @param {Record<string, string | number>} shape
 */
function painted(tag, shape) {
  return [s(tag, { class: "area", ...shape }), s(tag, { fill: "url(#sheen)", ...shape })];
}

/**
 * @param {Layout} layout
 * @param {Square} square
 * @param {string} style
 */
function tile({ square_shape }, square, style) {
  const common = { class: style, transform: at(square, square.angle) };
  if (square_shape === "circle") return s("circle", { ...common, r: 0.42 });
  return s("rect", { ...common, x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.16 });
}

/**
 * All that is painted in an arm's colour.
 * @param {Layout} layout
 * @param {Arm} arm
 * @param {number} tokens how many belong in its yard
 */
function home(layout, { arm, color, yard, positions, finish }, tokens) {
  const column = positions.slice(layout.gate + 1, finish ? -1 : undefined);
  const gate = positions[layout.gate];
  return s(
    "g",
    { "data-color": color },
    [yard.field, finish].flatMap((area) => (area ? painted("polygon", { points: pointList(area) }) : [])),
    painted("circle", { transform: at(yard.center), r: yard.radius + 0.16 }),
    s("circle", { class: "yard", transform: at(yard.center), r: yard.radius }),
    yard.spots
      .slice(0, tokens)
      .map((spot) => s("circle", { class: "spot", transform: at(spot), r: Math.min(0.72, yard.radius * 0.36) })),
    tokens === 0 &&
      s("path", { class: "spot", d: EMBLEMS[arm], transform: `${at(yard.center)} scale(${yard.radius * 2.4})` }),
    [positions[1], ...column].map((square) => tile(layout, square, "tile own")),
    column.map((square) => s("path", { class: "watermark", d: EMBLEMS[arm], transform: at(square) })),
    s("path", { class: "gate", d: ARROW, transform: at(gate, gate.angle) }),
  );
}

/**
 * @param {Layout} layout
 * @param {Partial<Rules>} rules
 */
function marks(layout, rules) {
  const shown = layout.marks.filter(
    ({ kind, when }) => MARK_SHAPES[kind] && (!when || when.values.includes(rules[when.option] ?? "")),
  );
  return shown.map(({ kind, square }) => {
    const together = shown.filter((other) => other.square === square);
    if (kind === "start" && together.length > 1) return null;
    const onStart = together.some((other) => other.kind === "start");
    const point = layout.track[square];
    const transform = at(point, kind === "start" ? point.angle : 0);
    return s("path", { class: `mark ${kind}${onStart ? " on-start" : ""}`, d: MARK_SHAPES[kind], transform });
  });
}
