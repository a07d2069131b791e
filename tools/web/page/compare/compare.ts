// Back ends side by side or under a wipe, live.
import "../../../../lib/present/write/pane.css";
import "./compare.css";

import type { App, Job } from "../app";
import { fromMarkup } from "../dom";
import markup from "./compare.html";
import { setUpGestures } from "./gestures";
import { setUpHistory } from "./history";
import { setUpLegend } from "./legend";
import { setUpScrubber } from "./scrubber";
import { setUpSettings } from "./settings";
import { setUpStage } from "./stage";
import { setUpTakeAway } from "./take_away";
import { Wipe } from "./wipe";

export function compareJob(app: App): Job {
  const element = fromMarkup(markup);
  const wipe = new Wipe(app, element);
  setUpStage(app, element, wipe);
  setUpGestures(app, element, wipe);
  setUpLegend(app, element);
  setUpScrubber(app, element);
  setUpSettings(app, element);
  setUpHistory(app, element);
  setUpTakeAway(app, element);
  return { name: "compare", title: "Compare", element, usesScene: true };
}
