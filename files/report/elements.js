// The page's building blocks. Strings become text nodes and never markup, so no name in the data can act as HTML.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(child => child != null));
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
const box = (kind, ...children) => html('div', {class: kind}, children);

const number = (value, digits = 0) =>
  value?.toLocaleString('en', {minimumFractionDigits: digits, maximumFractionDigits: digits}) ?? 'none';
const milliseconds = value => number(value, value < 10 ? 2 : value < 1000 ? 1 : 0);

const colorOf = index => `var(--series-${index})`;
const keyed = (color, ...label) => html('span', {}, html('i', {class: 'dot', style: `color: ${color}`}), label);

const card = (title, note, ...children) =>
  html('section', {}, html('h2', {}, title), html('p', {class: 'note'}, note), children);

const table = (headings, rows, kind = '') => html('table', {class: kind},
  headings.length ? html('tr', {}, headings.map(heading => html('th', {}, heading))) : null,
  rows.map(row => html('tr', {}, row.map(cell => html('td', {}, cell)))));

/** A picture that fills the window on a click. */
function picture(source, description) {
  const enlarge = () => {
    const dialog = html('dialog', {onclick: () => dialog.close(), onclose: () => dialog.remove()},
      html('img', {src: source, alt: description}));
    document.body.appendChild(dialog).showModal();
  };
  const onkeydown = event => void (event.key === 'Enter' && enlarge());
  return html('img', {src: source, alt: description, tabindex: 0, onclick: enlarge, onkeydown});
}

/** A button for each label, over what `contentOf` gives for the chosen one's index. */
function tabs(labels, contentOf) {
  const panel = box('stack');
  const choose = chosen => {
    buttons.forEach((button, index) => button.setAttribute('aria-pressed', index === chosen));
    panel.replaceChildren(...contentOf(chosen));
  };
  const buttons = labels.map((label, index) => html('button', {onclick: () => choose(index)}, label));
  choose(0);
  return box('stack', html('nav', {}, buttons), panel);
}
