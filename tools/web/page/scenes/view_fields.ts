// A view, as fields of the address.
import type { Contents, View } from "../engine/protocol";
import { readNumbers } from "../shell/address";

export const CAMERA_FIELDS = ["orbit", "near", "moves"];

const fieldOf = (setting: string): string => setting.replaceAll(" ", "-");

export function writeView(view: View, fields: URLSearchParams): void {
  fields.set("b", view.backends.join());
  if (view.map !== "errors") fields.set("map", view.map);
  for (const [name, value] of Object.entries(view.settings)) fields.set(fieldOf(name), value);
  if (view.orbit.some(Boolean)) fields.set("orbit", view.orbit.join());
  if (view.near > 0) fields.set("near", String(view.near));
  if (view.moves.length > 0) fields.set("moves", view.moves.join(";"));
}

export function readView(fields: URLSearchParams, contents: Contents): Partial<View> {
  const settings: Record<string, string> = {};
  for (const { name } of contents.settings) {
    const value = fields.get(fieldOf(name));
    if (value) settings[name] = value;
  }
  return {
    backends: [...new Set(fields.get("b")?.split(","))],
    map: fields.get("map") ?? "errors",
    settings,
    orbit: readNumbers(fields.get("orbit") ?? ""),
    near: readNumbers(fields.get("near") ?? "")[0] ?? 0,
    moves: fields.get("moves")?.split(";").map(readNumbers) ?? [],
  };
}
