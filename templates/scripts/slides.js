// Fits each section on its slide, and turns the slides. Without it, a full slide just grows taller.
const slides = () => [...document.querySelectorAll("header, section")];
const BLOCKS = "h2, h3, p, ul, ol, figure, .line, .scroll, .board, .beside, .pictures, .moves > div";

function blocksOf(slide) {
  const all = [...slide.querySelectorAll(BLOCKS)];
  return all.filter((block) => block.offsetHeight && !block.parentElement.closest(BLOCKS));
}

function overflows(slide) {
  return slide.offsetHeight > (slide.offsetWidth * 9) / 16 + 1 || slide.scrollWidth > slide.offsetWidth + 1;
}

// What does not fit goes on to another slide under the same heading.
function carryOver(slide) {
  const blocks = blocksOf(slide);
  const heading = blocks.find((block) => block.matches("h2, h3"));
  const foot = slide.getBoundingClientRect().top + slide.offsetWidth * (25.4 / 48);
  let first = blocks.findIndex((block) => block.getBoundingClientRect().bottom > foot);
  // A short run of lines goes on whole, or its last would have a slide to itself.
  const run = blocks.findLastIndex((block, i) => i <= first && !block.matches(".line")) + 1;
  if (run > 3 && run < first && first - run <= 2) first = run;
  if (first > 0 && blocks[first - 1].matches("h3, p") && !blocks[first].matches("p")) first -= 1;
  if (first < 2 || slide.querySelector(".board")) return;
  const rest = document.createRange();
  rest.setStartBefore(blocks[first]);
  rest.setEnd(slide, slide.childNodes.length);
  const next = slide.cloneNode();
  next.append(heading?.cloneNode(true) ?? "", rest.extractContents());
  slide.after(next);
}

// Working that leaves room is enlarged, and what cannot be carried over is made smaller.
function fit(slide, least) {
  const blocks = blocksOf(slide).filter((block) => !block.matches("h2, h3"));
  for (let zoom = slide.querySelector("svg, h1") ? 1 : 1.2; zoom > least - 0.01; zoom -= 0.05) {
    for (const block of blocks) block.style.zoom = zoom;
    if (!overflows(slide)) return true;
  }
  for (const block of blocks) block.style.zoom = "";
  return false;
}

document.fonts.load("1em Maths").then(() => {
  for (let i = 0, slide; (slide = slides()[i]); i++) {
    if (!fit(slide, 0.85)) carryOver(slide);
    fit(slide, 0.3);
  }
});

function turn(by) {
  const all = slides();
  const gaps = all.map((slide) => Math.abs(slide.getBoundingClientRect().top + slide.offsetHeight / 2 - innerHeight / 2));
  const to = gaps.indexOf(Math.min(...gaps)) + by;
  all[Math.max(0, Math.min(all.length - 1, to))].scrollIntoView({ block: "center" });
}

const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity, End: Infinity };
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  turn(KEYS[event.key]);
});

let touched;
document.addEventListener("touchstart", (event) => (touched = event.touches.length === 1 && event.touches[0]));
document.addEventListener("touchend", ({ changedTouches: [end] }) => {
  const [across, down] = [end.clientX - touched.clientX, end.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(40, Math.abs(down)) && visualViewport.scale === 1) turn(across < 0 ? 1 : -1);
});

for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => turn(Number(button.dataset.turn)));
}
document.querySelector(".turning").hidden = false;
