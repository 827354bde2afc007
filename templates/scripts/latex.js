// The LaTeX of a formula on the page, for copy.js. To carry it would add a fifth to a long page.
function latexOf(piece, symbols) {
  const escapes = { "\\": "\\textbackslash{}", "^": "\\textasciicircum{}", "~": "\\textasciitilde{}" };
  const asText = (text) => text.replace(/[#$%&_{}\\^~]/g, (char) => escapes[char] ?? `\\${char}`);
  const asSymbol = (char) => (symbols[char] ?? char.replace(/[{}]/, "\\$&")).replace(/^\\\w+$/, "$& ");

  function latex(node) {
    if (node.nodeType === Node.TEXT_NODE) return [...node.data].map(asSymbol).join("");
    const parts = [...node.childNodes].map(latex), [a, b, c] = parts, all = parts.join("");
    switch (node.localName) {
      case "bdi": case "mtext": return `\\text{${asText(node.textContent)}}`;
      case "mi": case "mo":
        if (/^(min|max)$/.test(all)) return `\\${all}`;
        if (/^[a-z]{3,}$/i.test(all)) return `\\mathrm{${all}}`;
        return node.matches("mo:not([form=prefix])") ? ` ${all} ` : all;
      case "mfrac": return `\\frac{${a}}{${b}}`;
      case "msqrt": return `\\sqrt{${all}}`;
      case "msub": case "munder": return `${a}_{${b}}`;
      case "msup": return `${a}^{${b}}`;
      case "msubsup": case "munderover": return `${a}_{${b}}^{${c}}`;
      case "mover": return `\\bar{${a}}`;
      case "mtable": return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
      case "mtr": return parts.join(" & ");
      case "mrow": // between two <mo>, which are brackets that grow
        if (!node.querySelector(":scope > mo:first-child:not([form]) ~ mo:last-child")) return all;
        return `\\left${a.trim()}${parts.slice(1, -1).join("")}\\right${parts.at(-1).trim()}`;
      default: return all;
    }
  }

  // Its pieces have <wbr> between them, and the first may be a name in HTML.
  const pieces = [...document.querySelectorAll(":is(math, wbr, bdi, .name):not(.name *)")];
  let first = pieces.findIndex((x) => x.contains(piece)), last = first;
  while (pieces[first - 1]?.matches("wbr")) first -= 2;
  while (pieces[last + 1]?.matches("wbr")) last += 2;
  return pieces.slice(first, last + 1).map(latex).join("").replace(/ +(?=[ ,}])/g, "").trim();
}
