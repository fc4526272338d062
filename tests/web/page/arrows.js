// Each arrow on the ring as a child would read it: from the nearest pile to the nearest, with so many chips.
(() => {
  const centreOf = (thing) => {
    const { x, y, width, height } = thing.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, width, height };
  };
  const piles = [...document.querySelectorAll("#stage :is([data-seat], [data-pot])")];
  const nearest = ({ x, y }) => {
    const gapTo = (pile) => {
      const box = centreOf(pile);
      const outside = (offset, size) => Math.max(0, Math.abs(offset) - size / 2);
      return Math.hypot(outside(x - box.x, box.width), outside(y - box.y, box.height));
    };
    return piles.reduce((best, pile) => (gapTo(pile) < gapTo(best) ? pile : best)).dataset.seat ?? null;
  };
  const loads = document.querySelectorAll("#stage .load");
  return [...document.querySelectorAll("#stage .arrow")].map((arrow, place) => {
    const [shaft, head] = arrow.children;
    const [from, to] = [shaft, head].map((part) => part.getPointAtLength(0).matrixTransform(part.getScreenCTM()));
    const [load, tip] = [loads[place], head].map(centreOf);
    return {
      giver: nearest(from),
      receiver: nearest(to),
      amount: Number(loads[place].textContent || 1),
      heading: Math.atan2(to.y - from.y, to.x - from.x),
      isHidden: Math.hypot(load.x - tip.x, load.y - tip.y) < (load.width + tip.width) / 2 - 4,
    };
  });
})();
