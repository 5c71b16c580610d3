// Forbids what MDN's data say that one of the oldest browsers lacks.

const { api, javascript } = require("@mdn/browser-compat-data");

const OLDEST = require("./package.json").browserslist.map((line) => line.split(" "));
const MDN_NAMES = { ios_saf: "safari_ios" };

/** The first version with the feature, of those that need no flag or prefix. */
function since({ __compat }, browser) {
  const plain = [__compat.support[MDN_NAMES[browser] ?? browser]]
    .flat()
    .filter((entry) => entry && !(entry.flags || entry.prefix || entry.alternative_name));
  return Math.min(...plain.map((entry) => parseFloat(`${entry.version_added}`.replace("≤", "")) || Infinity));
}

const old = (feature) => OLDEST.every(([name, version]) => since(feature, name) <= parseFloat(version));
// What not even today's browsers all have is no temptation, and its names clash with ours.
const tempting = (feature) => OLDEST.every(([name]) => since(feature, name) < Infinity);
const tooNew = (feature) => tempting(feature) && !old(feature);

const kinds = Object.entries({ ...api, ...javascript.builtins }).filter(([, kind]) => kind.__compat);
const members = kinds.flatMap(([object, kind]) =>
  Object.entries(kind)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => ({ object, property: name.replace(/_static$/, ""), feature, kind })),
);
const longKnown = new Set(members.filter(({ feature }) => old(feature)).map(({ property }) => property));
// Without types, `x.name` is known to be too new only if no old object has a member of that name.
const properties = members
  .filter(({ feature, kind }) => old(kind) && tooNew(feature))
  .map(({ object, property }) => JSON.stringify(longKnown.has(property) ? { object, property } : { property }));

module.exports = [
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-globals": ["error", ...kinds.filter(([, kind]) => tooNew(kind)).map(([name]) => name)],
      "no-restricted-properties": ["error", ...[...new Set(properties)].map((each) => JSON.parse(each))],
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "AwaitExpression:not(:function AwaitExpression)",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
      ],
    },
  },
];
