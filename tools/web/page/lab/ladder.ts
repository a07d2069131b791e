// The scenes of the lab kit.
import triangle from "../../../../data/lab/1-triangle.tri";
import fan from "../../../../data/lab/2-fan.tri";
import cards from "../../../../data/lab/3-cards.tri";
import belowZero from "../../../../data/lab/4-below-zero.tri";
import crossing from "../../../../data/lab/5-crossing.tri";
import leaning from "../../../../data/lab/6-leaning.tri";
import close from "../../../../data/lab/7-close.tri";
import colours from "../../../../data/lab/8-colours.tri";
import perspective from "../../../../data/lab/9-perspective.tri";
import type { Scene } from "../scenes/scenes";

function rung(name: string, text: string, ...camera: string[]): Scene {
  return { name, words: [...camera, "--", name], files: new Map([[name, new TextEncoder().encode(text)]]) };
}

export const LADDER = [
  rung("1-triangle.tri", triangle),
  rung("2-fan.tri", fan),
  rung("3-cards.tri", cards),
  rung("4-below-zero.tri", belowZero),
  rung("5-crossing.tri", crossing),
  rung("6-leaning.tri", leaning),
  rung("7-close.tri", close),
  rung("8-colours.tri", colours),
  rung("9-perspective.tri", perspective, "--eye=0,0,8", "--target=0,0,0", "--fov=60"),
];
