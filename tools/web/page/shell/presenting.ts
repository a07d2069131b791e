// Presenting mode: large type, and whatever has the class "answer" stays hidden until it is asked for.
import type { App } from "../app";
import { find } from "../dom";

export function setUpPresenting({ address, session }: App): void {
  const { classList } = document.documentElement;
  const presentButton = find(document, "#present", HTMLButtonElement);
  const answersButton = find(document, "#answers", HTMLButtonElement);

  function showAnswers(shown: boolean): void {
    classList.toggle("answers-shown", shown);
    answersButton.setAttribute("aria-pressed", String(shown));
  }

  function present(on: boolean): void {
    classList.toggle("presenting", on);
    presentButton.setAttribute("aria-pressed", String(on));
    answersButton.hidden = !on;
    showAnswers(false);
  }

  presentButton.addEventListener("click", () => {
    present(!classList.contains("presenting"));
    address.update();
  });
  answersButton.addEventListener("click", () => {
    showAnswers(!classList.contains("answers-shown"));
  });
  session.opened.listen(() => {
    showAnswers(false);
  });
  address.add({
    read(fields) {
      present(fields.has("present"));
    },
    write(fields) {
      if (classList.contains("presenting")) fields.set("present", "1");
    },
  });
}
