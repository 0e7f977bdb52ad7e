/** @import { Layout, Point, Square } from "../api/types.js" */

/**
 * The layout turned about its middle, so that `arm` lies nearest the viewer, where the first arm lay.
 * @param {Layout} layout
 * @param {number} arm
 * @returns {Layout}
 */
export function facing(layout, arm) {
  const degrees = (-360 * arm) / layout.arms.length;
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const middle = { x: layout.width / 2, y: layout.height / 2 };
  /** @param {Point} point */
  const turn = ({ x, y }) => ({
    x: middle.x + (x - middle.x) * cos - (y - middle.y) * sin,
    y: middle.y + (x - middle.x) * sin + (y - middle.y) * cos,
  });
  /** @param {Square} square */
  const turnSquare = (square) => ({ ...turn(square), angle: square.angle + degrees });

  const arms = layout.arms.map(({ yard, positions, finish, ...rest }) => {
    const center = turn(yard.center);
    // The spots stay upright, so that tokens still read in rows.
    const spots = yard.spots.map(({ x, y }) => ({ x: center.x + x - yard.center.x, y: center.y + y - yard.center.y }));
    return {
      ...rest,
      yard: { ...yard, center, spots, field: yard.field && yard.field.map(turn) },
      positions: positions.map(turnSquare),
      finish: finish && finish.map(turn),
    };
  });
  return { ...layout, arms, outline: layout.outline.map(turn), track: layout.track.map(turnSquare) };
}
