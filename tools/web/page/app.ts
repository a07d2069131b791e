import type { Engine } from "./engine/engine";
import type { Contents } from "./engine/protocol";
import type { Scenes } from "./scenes/scenes";
import type { Session } from "./scenes/session";
import type { Address } from "./shell/address";
import type { Messages } from "./shell/messages";

/** What all parts of the page share. */
export interface App {
  engine: Engine;
  contents: Contents;
  messages: Messages;
  address: Address;
  scenes: Scenes;
  session: Session;
}

/** One tab of the page. To add one, list its maker in main.ts. */
export interface Job {
  /** As in the address. */
  name: string;
  title: string;
  element: HTMLElement;
  /** Whether the scene's menu and editor are shown with it. */
  usesScene: boolean;
  /** Called whenever its tab is chosen. */
  enter?: () => void;
}
