import { h, set } from "../../common/dom.js";
import { api } from "../api.js";
import { LANGUAGES, language, loadLanguage, t } from "../language.js";
import { row, rows } from "../players.js";
import { go, redraw } from "../router.js";
import { askForLeaveToWrite, changeAccount, ensureSignedIn, forgetSession, me } from "../session.js";
import { signInOffer } from "../sign-in.js";
import { connectAs } from "../socket.js";
import { telegram } from "../telegram.js";
import { chooseTheme, chosenTheme } from "../theme.js";
import { button, choice, confirmed, explain, field, form, page, section, toast } from "../ui.js";

/** @import { Player, Suggestion } from "../types.js" */
/** @typedef {{target: HTMLInputElement}} Change */

const LONGEST_NAME = 32;

export async function settingsScreen() {
  const none = { players: [], suggestions: [] };
  /** @type {[{players: Player[]}, {suggestions: Suggestion[]}, HTMLElement | null]} */
  const [{ players: blocked }, { suggestions }, offer] = await Promise.all([
    me ? api.get("/me/blocks").catch(() => none) : none,
    me ? api.get("/suggestions").catch(() => none) : none,
    me?.registered ? null : signInOffer().catch(() => null),
  ]);
  return page(
    t.settings,
    set(choice(t.language, "language", LANGUAGES, language), { onchange: changeLanguage }),
    set(choice(t.theme, "theme", t.themes, chosenTheme()), {
      onchange: (/** @type {Change} */ { target }) => chooseTheme(target.value),
    }),
    section(t.account, nameForm(), me?.kind === "telegram" && noticesSwitch(), offer),
    suggestions.length > 0 && section(t.mySuggestions, rows(suggestions.map(suggestionRow))),
    blocked.length > 0 &&
      section(t.blockedPlayers, rows(blocked.map(({ id, name }) => row(`/player/${id}`, { title: name })))),
    me &&
      h(
        "div",
        { class: "pair" },
        me.registered && !telegram && button(t.signOut, signOut),
        button(t.deleteAccount, deleteAccount, "plain"),
      ),
  );
}

/** @param {Change} change */
async function changeLanguage({ target }) {
  await loadLanguage(target.value);
  await redraw();
  /** @type {HTMLElement | null} */ (document.querySelector("[name=language]:checked"))?.focus();
}

function nameForm() {
  /** @param {Record<string, string>} values */
  async function rename({ name }) {
    await ensureSignedIn();
    await changeAccount({ name });
    toast(t.saved);
  }

  const input = h("input", {
    name: "name",
    value: me?.name,
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
  });
  return form(t.save, rename, field(t.yourName, input));
}

function noticesSwitch() {
  /** @param {Change} change */
  async function onchange({ target }) {
    try {
      await changeAccount({ notices: target.checked });
      askForLeaveToWrite();
    } catch (error) {
      target.checked = !target.checked;
      toast(explain(error));
    }
  }

  return h(
    "label",
    { class: "switch" },
    h("input", { type: "checkbox", checked: me?.notices, onchange }),
    t.notices,
  );
}

/** @param {Suggestion} suggestion */
function suggestionRow({ word, status, reason }) {
  const text = h("div", {}, h("span", { lang: "kk" }, word), reason && h("small", { title: reason }, reason));
  return h("div", { class: "row" }, text, h("small", {}, t.suggestionStatus[status]));
}

function signOut() {
  return endSession(() => api.post("/auth/sign-out", {}));
}

async function deleteAccount() {
  if (await confirmed(t.deleteQuestion, t.deleteConsequence, t.deleteAccount))
    await endSession(() => api.delete("/me"));
}

/** @param {() => Promise<unknown>} request */
async function endSession(request) {
  // Or the server would close the socket first, which reads as an expired session.
  connectAs("");
  try {
    await request();
    forgetSession();
    go("/", { replace: true });
  } finally {
    connectAs(api.token);
  }
}
