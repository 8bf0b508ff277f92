// The feature or device that is selected, and the form for its properties.
import { isTyping, numberIn, offerFields, onChange, setValues, valuesOf } from "../shared/form.js";
import { Job } from "../shared/job.js";
import { element, onClick, setText } from "../shared/page.js";
import { adopted } from "./geometry.js";
import { rearrange, replaced, replan, steps } from "./project.js";

/** @typedef {import("./project.js").Feature} Feature */
/** @typedef {import("./project.js").Device} Device */
/** @typedef {import("../shared/form.js").Values} Values */

const form = element("selection", HTMLFormElement);
const job = new Job("selection", form, form);

/** @type {Feature | Device | undefined} */
let selected;
/** @type {(() => void)[]} */
const listeners = [];

export function selection() {
  return selected;
}

/** @param {() => void} listener */
export function onSelection(listener) {
  listeners.push(listener);
}

/** The fields that apply, with their values. @param {Feature | Device} item @returns {Values} */
function fieldsFor(item) {
  if (!("geometry" in item)) {
    const kept = item.existing ? undefined : { kept: item.kept ? "true" : "" };
    return item.heading === undefined ? { ...kept } : { ...kept, heading: String(item.heading) };
  }
  const { kind, material, need = "", worth = "", mount } = item.properties;
  if (kind === "zone")
    return { zone_need: `${need}`, worth: `${worth}`, no_mount: mount === false ? "true" : "" };
  return ["wall", "door"].includes(kind)
    ? { material: material ?? (kind === "wall" ? "drywall" : "wood") }
    : {};
}

/** @param {Feature | Device | undefined} item */
export function select(item) {
  selected = item;
  form.hidden = !item;
  job.cancel();
  if (item) {
    const values = fieldsFor(item);
    setText("selection-name", "geometry" in item ? item.properties.kind : (item.name ?? "device"));
    setValues(form, values);
    offerFields(
      form,
      Object.fromEntries(Object.keys(valuesOf(form)).map((name) => [name, name in values])),
    );
  }
  for (const listener of listeners) listener();
}

/** Call after each change, which may have taken the selected item away. @param {import("./project.js").Project} project */
export function reviewSelection({ features, devices }) {
  select([...features, ...devices].find((item) => item === selected));
}

/** @param {Feature} old @param {Feature} feature */
export function changeFeature(old, feature) {
  selected = adopted(feature);
  replan({ features: replaced(steps.current?.features ?? [], old, selected) });
}

/** A device that was put somewhere by hand is kept there. @param {Device} old @param {Partial<Device>} changes */
export function changeDevice(old, changes) {
  selected = { ...old, kept: !old.existing, ...changes };
  rearrange(replaced(steps.current?.devices ?? [], old, selected));
}

/** @param {Feature | Device | undefined} item */
export function remove(item) {
  const project = steps.current;
  if (!project || !item) return;
  if ("geometry" in item) replan({ features: replaced(project.features, item) });
  else rearrange(replaced(project.devices, item));
}

/** @param {Feature} feature @param {Values} values */
function propertiesFrom({ properties }, values) {
  if (properties.kind !== "zone")
    return { ...properties, material: values.material, loss: undefined };
  return {
    ...properties,
    need: values.zone_need
      ? numberIn(values, "zone_need", { least: 0, most: 4, whole: true })
      : undefined,
    worth: values.worth ? numberIn(values, "worth", { least: 0, most: 1000 }) : undefined,
    mount: values.no_mount ? false : undefined,
  };
}

function applyForm() {
  const [item, values] = [selected, valuesOf(form)];
  if (!item) return;
  if ("geometry" in item)
    return changeFeature(item, { ...item, properties: propertiesFrom(item, values) });
  const heading =
    item.heading === undefined ? undefined : numberIn(values, "heading", { least: 0, most: 360 });
  changeDevice(item, heading === item.heading ? { kept: Boolean(values.kept) } : { heading });
}

onChange(form, () => job.run(async () => applyForm()));
onClick("selection-delete", () => remove(selected));
addEventListener("keydown", (event) => {
  const { key } = event;
  if (isTyping(event) || element("plan", HTMLElement).hidden) return;
  if (key === "Delete" || key === "Backspace") remove(selected);
  if (key === "Escape") select(undefined);
});
