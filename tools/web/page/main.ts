import "../../../lib/present/write/page.css";
import "./shell/shell.css";

import type { App } from "./app";
import { compareJob } from "./compare/compare";
import { embeddedData } from "./dom";
import { Engine } from "./engine/engine";
import type { Parts } from "./engine/protocol";
import { exerciseJob } from "./lab/exercise";
import { gradeJob } from "./lab/grade";
import { lessonJob } from "./lesson/lesson";
import { planJob } from "./plan/plan";
import { setUpEditor } from "./scenes/editor";
import { setUpSceneMenu } from "./scenes/menu";
import { Scenes } from "./scenes/scenes";
import { Session } from "./scenes/session";
import { Address } from "./shell/address";
import { setUpHelp } from "./shell/help";
import { Messages } from "./shell/messages";
import { setUpPresenting } from "./shell/presenting";
import { setUpTabs } from "./shell/tabs";

const JOBS = [compareJob, lessonJob, planJob, gradeJob, exerciseJob];

async function start(engine: Engine, messages: Messages): Promise<void> {
  const { result: contents } = await engine.call("contents");
  const scenes = new Scenes(contents);
  const session = new Session(engine, messages, scenes.first);
  const address = new Address(session);
  const app: App = { engine, contents, messages, address, scenes, session };

  setUpTabs(
    app,
    JOBS.map((makeJob) => makeJob(app)),
  );
  setUpSceneMenu(app);
  setUpEditor(app);
  setUpPresenting(app);
  setUpHelp();
  address.restore();
}

const engine = new Engine(embeddedData("engine") as Parts);
const messages = new Messages(engine);
start(engine, messages).catch((cause: unknown) => {
  messages.fail(
    `zpaint needs Chrome 105, Firefox 113, Safari 16.4 or a later browser. ${String(cause)}`,
  );
});
