// Buttons for the moves that are legal now.
import { useAnswer } from "./table.js";
import { classes, html, useEffect, useRef, useState } from "./ui.js";

function Dialog({ title, close, children }) {
  const dialog = useRef();
  useEffect(() => dialog.current.showModal(), []);
  return html`
    <dialog ref=${dialog} onClose=${close} aria-label=${title}>
      <h2>${title}</h2>
      ${children}
      <button class="cancel" onClick=${() => dialog.current.close()}>Back</button>
    </dialog>
  `;
}

function Confirmation({ option, say, close }) {
  function onSubmit(event) {
    event.preventDefault();
    say([option.sentence, new FormData(event.target).get("blank")].filter(Boolean).join(" "));
  }
  return html`
    <${Dialog} title=${option.warning ? "Are you sure?" : option.label} close=${close}>
      <form onSubmit=${onSubmit}>
        ${option.warning && html`<p class="warning">${option.warning}</p>`}
        ${option.blank && html`<label>${option.blank} <input name="blank" required autocomplete="off" /></label>`}
        <button class=${option.warning ? "danger" : "primary"}>${option.blank ? "Done" : `Yes: ${option.sentence}`}</button>
      </form>
    <//>
  `;
}

export function Moves({ table, character }) {
  const options = useAnswer(table.view, "options", { character }) ?? [];
  const [group, setGroup] = useState(null);
  const [chosen, setChosen] = useState(null);
  const say = (sentence) => {
    setGroup(null);
    setChosen(null);
    table.say(sentence);
  };
  const button = (option) => html`
    <button
      key=${option.sentence}
      class=${classes({ move: true, danger: option.warning })}
      onClick=${() => (option.warning || option.blank ? setChosen(option) : say(option.sentence))}
    >
      <b>${option.label}</b> <small>${option.detail}</small>
    </button>
  `;
  const opener = (name) => html`
    <button key=${name} class="move opener" aria-haspopup="dialog" onClick=${() => setGroup(name)}><b>${name}</b></button>
  `;
  const firsts = options.filter((option) => !option.group || option === options.find((one) => one.group === option.group));
  const inGroup = options.filter((option) => option.group === group);
  return html`
    <div class="moves" role="group" aria-label="Moves">
      ${firsts.map((option) => (option.group ? opener(option.group) : button(option)))}
      ${table.view.last_step && html`<button class="move" onClick=${() => say("undo")}><b>Undo</b></button>`}
    </div>
    ${group &&
    html`
      <${Dialog} title=${group} close=${() => setGroup(null)}>
        <div class=${classes({ moves: true, numbers: inGroup.every(({ label }) => label.length < 3) })}>${inGroup.map(button)}</div>
      <//>
    `}
    ${chosen && html`<${Confirmation} option=${chosen} say=${say} close=${() => setChosen(null)} />`}
  `;
}
