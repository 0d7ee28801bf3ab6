// What happens at the moment of a win.

import { make, part } from "../common/dom.js";

const BEST = 2; // words, for the larger cheer
const [FEW_PIECES, MANY_PIECES] = [18, 90];
const MILLISECONDS = 1100;

/** @type {(words: number, colours: string[]) => void} */
export function cheer(words, colours) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  [...part("pegs").children].forEach((peg, nth) =>
    peg.animate({ scale: [1, 1.45, 1] }, { duration: MILLISECONDS / 2.5, delay: 45 * nth }),
  );
  const isBest = words <= BEST;
  for (let nth = 0; nth < (isBest ? MANY_PIECES : FEW_PIECES); nth++) {
    const piece = make("span", { class: "confetti", style: `background: ${colours[nth % colours.length]}` });
    const [angle, reach] = [Math.random() * 2 * Math.PI, (0.3 + 0.7 * Math.random()) * (isBest ? 48 : 28)];
    const [x, y] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    const flight = {
      translate: ["0 0", `${x * 0.9}cqw ${y}cqw`, `${x}cqw ${y + 12}cqw`],
      rotate: ["0deg", `${720 * Math.random()}deg`],
      opacity: [1, 1, 0],
    };
    part("frame").append(piece);
    const timing = { duration: MILLISECONDS * (isBest ? 1.8 : 1), delay: isBest ? 250 * (nth % 3) : 0 };
    piece.animate(flight, { ...timing, easing: "ease-out" }).onfinish = () => piece.remove();
  }
}
