// Finds the parts of a text, such as a friend's name, that are in another alphabet than the page's.

const SCRIPTS = "Latn Cyrl Grek Arab Hebr Armn Geor Deva Beng Taml Thai Hang Hira Kana Hani".split(" ");
const RUN = new RegExp(
  SCRIPTS.map((script) => {
    const letter = `(?=\\p{L})\\p{sc=${script}}`;
    return `(?<${script}>${letter}(?:[^\\p{L}\\p{N}]*${letter})*\\p{M}*)`;
  }).join("|"),
  "gu",
);
/** @type {Map<string, Intl.Locale>} */
const likeliest = new Map();

/** @param {string} tag */
function inFull(tag) {
  if (!likeliest.has(tag)) likeliest.set(tag, new Intl.Locale(tag).maximize());
  return /** @type {Intl.Locale} */ (likeliest.get(tag));
}

/** Only the foreign parts have a `lang`. @param {string} text @returns {{words: string, lang?: string}[]} */
export function runs(text, language = document.documentElement.lang) {
  const parts = [];
  let start = 0;
  for (const { 0: words, index, groups } of text.matchAll(RUN)) {
    const script = SCRIPTS.find((each) => groups?.[each]);
    if (script === inFull(language).script) continue;
    parts.push({ words: text.slice(start, index) }, { words, lang: inFull(`und-${script}`).language });
    start = index + words.length;
  }
  return [...parts, { words: text.slice(start) }].filter(({ words }) => words);
}
