// The household: its members, children and shared lists, and the way in and out.

import { html, useState } from "../vendor/preact.js";
import { address, refine, to } from "../base/address.js";
import { mine, read, request, segment, withQuery } from "../base/api.js";
import { Pager, once, reveal, useTitle } from "../base/controls.js";
import { IconButton } from "../base/icons.js";
import { NotLoaded, useRead } from "../base/loading.js";
import { complain, dismiss } from "../base/toast.js";
import { counted, day, listName } from "../base/words.js";
import { Back } from "../film/details.js";
import { inOrder, offerUndo, shelfVersion, useCounts } from "../film/marks.js";
import { Tiles } from "../film/tiles.js";
import { ShelfHeading } from "./heading.js";

const A_PAGE = 60;
const listPath = (member, name) => `/members/${segment(member)}/lists/${segment(name)}`;

// Gives the response, or nothing if it failed.
async function change(method, path, text, json) {
  try {
    const response = await inOrder(() => request(mine(`household${path}`), { method, json }));
    offerUndo(text, response);
    return response;
  } catch (error) {
    complain("Nothing was changed.", error);
  }
}

const submitting = (action) => (event) => {
  event.preventDefault();
  action(Object.fromEntries(new FormData(event.target)), event.target);
};

const YourName = ({ you }) => html`
  <label>The others call you <input name="name" defaultValue=${you.name} maxlength="40" autocomplete="off" required /></label>`;

function Members({ you, others }) {
  const removal = (name) => html`
    <${IconButton} icon="trash" label=${`Remove: ${name}`} onClick=${once(() => change("DELETE", `/children/${segment(name)}`, `${name}'s profile is removed.`))} />`;
  async function addChild({ name, age }, form) {
    if (await change("PUT", `/children/${segment(name.trim())}`, `Saved: ${name}, aged ${age}.`, { age: Number(age) })) form.reset();
  }
  return html`
    <h2>Members</h2>
    <ul class="rows" aria-label="Members">
      ${[you, ...others].map((adult) => html`
        <li><span>${adult.name} ${adult === you && html`<span class="muted">(you)</span>`}</span></li>
        ${adult.children.map(({ name, age }) => html`
          <li><span>${name} <span class="muted">aged ${age}${adult !== you && `, added by ${adult.name}`}</span></span>${adult === you && removal(name)}</li>`)}`)}
    </ul>
    <form class="fields" onSubmit=${submitting(addChild)}>
      <label>A child's name <input name="name" maxlength="40" autocomplete="off" required /></label>
      <label>Age <input name="age" type="number" min="0" max="17" required /></label>
      <button>Save child</button>
    </form>`;
}

function Lists({ you, others }) {
  const counts = useCounts();
  const names = [...new Set(["watchlist", ...Object.keys(counts?.lists ?? {}), ...you.lists])];
  function chip(name) {
    const isShared = you.lists.includes(name);
    const toggle = () => change(isShared ? "DELETE" : "PUT", `/lists/${segment(name)}`, `${listName(name)} is ${isShared ? "private" : "shared"}.`);
    return html`<button key=${name} aria-pressed=${isShared} onClick=${toggle}>${listName(name)}</button>`;
  }
  const theirs = others.flatMap((adult) => adult.lists.map((name) => [adult.name, name]));
  return html`
    <h2>Lists that you share</h2>
    <p class="muted">${you.lists.length ? `Shared: ${you.lists.map(listName).join(", ")}.` : "None yet."} Press a list to share it, and again to stop.</p>
    <div class="chips" role="group" aria-label="Lists that you share">${names.map(chip)}</div>
    ${theirs.length > 0 && html`
      <h2>Shared with you</h2>
      <ul class="chips">${theirs.map(([member, name]) => html`<li><a href=${to("shared", null, { member, name })}>${member}'s ${name}</a></li>`)}</ul>`}`;
}

const Terms = ({ text }) => html`<ul class="terms muted">${text.split(/(?<=\.) /).map((sentence) => html`<li>${sentence}</li>`)}</ul>`;

// The first invitation adds a section above, which pushes the code down. Its key then has it revealed again.
function Inviting({ you, terms, is_member }) {
  const [made, setMade] = useState();
  const invite = async (json) => setMade(await (await change("POST", "/invitations", "The invitation is ready.", json))?.json());
  const withdraw = async () => (await change("DELETE", "/invitations", "Your open invitations are withdrawn.")) && setMade();
  return html`
    <h2>Invite somebody</h2>
    <${Terms} text=${terms} />
    <form class="fields" onSubmit=${submitting(invite)}><${YourName} you=${you} /><button>Make a code</button></form>
    ${made && html`
      <p key=${is_member} ref=${reveal}>Give them <code class="invitation">${made.code}</code>. It works once, until ${day(made.expires)}.</p>
      <button class="quiet" onClick=${withdraw}>Withdraw my invitations</button>`}`;
}

function Joining({ you }) {
  const [offer, setOffer] = useState();
  function look(json) {
    dismiss(); // The complaint about a mistyped code would cover Accept.
    read(mine("household/preview"), { json }).then((found) => setOffer({ ...found, ...json }), (error) => complain("That did not work.", error));
  }
  async function accept({ name }) {
    if (!(await change("POST", "/join", "You have joined.", { code: offer.code, name }))) return;
    setOffer();
    scrollTo(0, 0); // To the members.
  }
  return html`
    <h2>Join a household</h2>
    <form class="fields" onSubmit=${submitting(look)}>
      <label>The code that you were given <input name="code" maxlength="100" autocomplete="off" required /></label>
      <button>Read the invitation</button>
    </form>
    ${offer && html`
      <div role="status">
        <p>${offer.inviter} invites you to their household${offer.members.length > 1 && `: ${offer.members.join(", ")}`}.</p>
        <${Terms} text=${offer.terms} />
      </div>
      <form class="fields" ref=${reveal} aria-label="Accept" onSubmit=${submitting(accept)}><${YourName} you=${you} /><button class="primary">Accept</button></form>`}`;
}

function Leaving() {
  const [isAsked, ask] = useState(false);
  return html`
    <h2>Leave</h2>
    <p class="muted">You keep your lists and your children's profiles. Only a new invitation brings you back.</p>
    <button onClick=${once(() => (isAsked ? change("DELETE", "", "You have left the household.") : ask(true)))}>
      ${isAsked ? "Yes, leave now" : "Leave the household"}
    </button>`;
}

const Household = ({ data }) => html`
  <p class="muted">In the chat, ask for something “for ${data.others[0]?.name ?? "Sam"} and me”, “for all of us” or “with the kids”.</p>
  <${Members} ...${data} />
  ${data.is_member && html`<${Lists} ...${data} />`}
  <${Inviting} ...${data} />
  <${data.others.length ? Leaving : Joining} ...${data} />`;

export function HouseholdPage() {
  const household = useRead(mine("household"), shelfVersion.value);
  useTitle("Household");
  return html`<div class="page"><${ShelfHeading} /><${household.data ? Household : NotLoaded} ...${household} /></div>`;
}

// Another member's list.
export function SharedPage() {
  const { member = "", name = "", page = 1 } = address.value.query;
  const list = useRead(withQuery(mine(`household${listPath(member, name)}`), { page, limit: A_PAGE }), shelfVersion.value);
  const title = `${member}'s ${name}`;
  useTitle(title);
  return html`
    <div class="page">
      <${Back} />
      <h1>${title}</h1>
      ${list.data ? html`
        <p class="total">${counted(list.data.total, "film")}. Add one from its own page, or in the chat.</p>
        <${Tiles} name=${title} items=${list.data.movies.map((film) => ({ film }))} />
        <${Pager} page=${Number(page)} size=${A_PAGE} total=${list.data.total} onTurn=${(page) => refine(to("shared", null, { member, name, page }))} />`
      : html`<${NotLoaded} ...${list} />`}
    </div>`;
}

// On a film's own page.
export function AddToShared({ film }) {
  const others = useRead(mine("household")).data?.others ?? [];
  const buttons = others.flatMap(({ name: member, lists }) => lists.map((name) => {
    const add = () => change("PUT", `${listPath(member, name)}/${segment(film.id)}`, `${film.title} is on ${member}'s ${name}.`);
    return html`<button onClick=${add}>Add to ${member}'s ${name}</button>`;
  }));
  return buttons.length > 0 && html`<div class="chips">${buttons}</div>`;
}
