// The tree as a chart, and its walk in words.
import { html, setAttributes, svg } from "../dom";
import type { Plan, TreeNode } from "../engine/protocol";
import { nodesOf } from "./floor_picture";
import { colorOf, type Wall } from "./walls";

const ROW = 64;
const BOX_HEIGHT = 28;
const LETTER_WIDTH = 10;
const NARROWEST = 300;

export const nameOf = (node: TreeNode | null): string =>
  node?.fragments.map(({ name }) => name).join(" ") ?? "nothing";

const widthOf = (node: TreeNode): number => LETTER_WIDTH * nameOf(node).length + 22;

/** The branch towards the eye is drawn heavier. */
export function drawTree(chart: SVGElement, plan: Plan, walls: Wall[], current: number | undefined): void {
  const branches: SVGElement[] = [];
  const boxes: SVGElement[] = [];
  let right = 0;
  let bottom = 0;

  /** Nodes go from left to right in the order front, own, back. Returns the node's x. */
  function place(node: TreeNode, y: number): number {
    const frontX = node.front && place(node.front, y + ROW);
    const width = widthOf(node);
    const x = right + width / 2;
    right += width + 6;
    bottom = Math.max(bottom, y + BOX_HEIGHT);
    const backX = node.back && place(node.back, y + ROW);

    const eyeSide = plan.walk.find((step) => step.node === node.id)?.eyeInFront ? "front" : "back";
    for (const [side, childX] of Object.entries({ front: frontX, back: backX })) {
      if (childX === null) continue;
      branches.push(
        svg("line", { x1: x, y1: y, x2: childX, y2: y + ROW, class: side === eyeSide ? "near" : "" }),
        svg("text", { x: (x + childX) / 2, y: y + ROW / 2, class: "side" }, side),
      );
    }
    const wall = walls[node.fragments[0]?.wall ?? 0];
    const box = { x: x - width / 2, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: 6 };
    boxes.push(
      svg(
        "g",
        { class: node.id === current ? "current" : "" },
        svg("rect", { ...box, fill: wall ? colorOf(wall) : "none" }),
        svg("text", { x, y }, nameOf(node)),
      ),
    );
    return x;
  }

  if (plan.root) place(plan.root, 0);
  const width = Math.max(right + 12, NARROWEST);
  const sentences = nodesOf(plan.root).map(
    (node) => `${nameOf(node)} has ${nameOf(node.front)} in front and ${nameOf(node.back)} behind.`,
  );
  setAttributes(chart, {
    viewBox: [(right - width) / 2, -BOX_HEIGHT, width, bottom + BOX_HEIGHT].join(" "),
    "aria-label": `The tree. ${sentences.join(" ")}`,
  });
  chart.replaceChildren(...branches, ...boxes);
}

export function walkItems(plan: Plan): HTMLElement[] {
  const depths = new Map<number, number>();
  const nodes = nodesOf(plan.root);
  for (const node of nodes)
    for (const child of [node.front, node.back]) if (child) depths.set(child.id, (depths.get(node.id) ?? 0) + 1);

  return plan.walk.map(({ node: id, eyeInFront }) => {
    const name = nameOf(nodes.find((node) => node.id === id) ?? null);
    const style = `padding-left: ${0.3 + 0.8 * (depths.get(id) ?? 0)}em`;
    if (eyeInFront === undefined) return html("li", { style }, html("b", {}, `Paint ${name}.`));
    const [near, far] = eyeInFront ? ["in front of", "back"] : ["behind", "front"];
    return html("li", { style }, `The eye is ${near} ${name}: its ${far} first.`);
  });
}
