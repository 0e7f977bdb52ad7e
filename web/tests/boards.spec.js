import { PHONE, expect, test } from "./support/fixtures.js";
import { button, matchLink } from "./support/table.js";

for (const [board, preset, players, marks] of [
  ["cross", "modern", 4, { safe_star: 8 }],
  ["cross_six", "denmark", 6, { globe: 12, jump_star: 12 }],
  ["slots", "mensch", 4, { start: 4 }],
  ["slots_six", "mensch", 6, { start: 6 }],
]) {
  test(`${board} is drawn whole, turned to whoever joins, with no square under a name`, async ({ visit, api }) => {
    const bots = Array(players - 2).fill("random");
    const { id } = await api.post("/matches", await api.guest(), { rules: { preset, board }, players, bots });
    const page = await visit(matchLink({ id }), PHONE);
    const yardCorner = async (seat) => {
      const { x, y } = await page.locator(".yard").nth(seat).boundingBox();
      return [Math.round(x), Math.round(y)];
    };
    const [nearX, nearY] = await yardCorner(0);
    await button(page, "Join the match").click();
    await expect(page.locator(".turn")).toBeVisible();
    await page.locator("header").scrollIntoViewIfNeeded();
    expect(await yardCorner(1)).toEqual([expect.closeTo(nearX, -1), expect.closeTo(nearY, -1)]);

    const { track } = await api.get(`/boards/${board}`);
    await expect(page.locator(".tile:not(.own)")).toHaveCount(track.length);
    for (const [kind, count] of Object.entries(marks)) await expect(page.locator(`.mark.${kind}`)).toHaveCount(count);
    await expect(page.locator(".nameplate")).toHaveCount(players);
    await expect(page.locator(".piece")).toHaveCount(4 * players);
    const hidden = await page.locator(".tile").evaluateAll(
      (tiles) =>
        tiles.filter((tile) => {
          const { x, y, width, height } = tile.getBoundingClientRect();
          return document.elementsFromPoint(x + width / 2, y + height / 2).some((over) => over.closest(".nameplate"));
        }).length,
    );
    expect(hidden).toBe(0);
  });
}
