'use strict';
const PAGE = 15;
const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

// Cluster text only ever goes in through textContent.
function element(tag, className, text) {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text ?? '';
  return made;
}

const chains = data.rows.map(row => {
  const steps = row.map(([state, names, note]) => ({state, names, note: data.notes[note]}));
  const broken = steps.findIndex(step => step.state === 'broken');
  const words = steps.map(step => step.names + ' ' + (step.state === 'broken' ? step.note : ''));
  return {steps, broken, words: words.join(' ').toLowerCase()};
}).sort((one, other) => (one.broken < 0) - (other.broken < 0));

const columns = data.stages.map((name, index) => ({name, index})).filter(({index}) =>
  index === data.stages.length - 1 || chains.some(chain => chain.steps[index].state !== 'none'));

const findings = [...document.querySelectorAll('.finding')].map(card => ({
  card,
  code: card.querySelector('code').textContent,
  objects: [...card.querySelector('dd').querySelectorAll('li, pre')].flatMap(item => item.textContent.split('\n')),
  words: card.textContent.toLowerCase(),
}));

// A row is also found by the codes of its Node's findings.
const byNode = new Map(chains.map(chain => ['Node/' + chain.steps.at(-1).names, chain]));
for (const {code, objects} of findings) {
  for (const chain of objects.map(object => byNode.get(object))) {
    if (chain) chain.words += ' ' + code;
  }
}

let shown = chains;
let start = 0;

function drawTotals() {
  byId('stages').replaceChildren(...columns.map(({name, index}) => {
    const total = element('p', '');
    total.append(element('b', '', name));
    for (const state of ['broken', 'not-checked', 'sound', 'none']) {
      const count = shown.filter(chain => chain.steps[index].state === state).length;
      if (count) total.append(element('span', state, `${count.toLocaleString('en')} ${state.replace('-', ' ')}`));
    }
    return total;
  }));
}

// A MachineSet stands between a Machine and its Node, so the wire before it is the set's own link,
// and the wire into the Node is the Machine's.
const machine = data.stages.indexOf('Machine');
const set = data.stages.indexOf('MachineSet');
function wireAfter(index, steps) {
  if (!columns.some(column => column.index === set)) return steps[index].state;
  if (index === machine && steps[set].state !== 'none') return steps[set].state;
  return steps[index === set ? machine : index].state;
}

function cell(index, steps) {
  const {state, names, note} = steps[index];
  const step = element('div', 'step');
  step.append(
    element('span', 'box', names || (state === 'not-checked' ? 'not checked' : 'none')),
    element('span', 'wire ' + wireAfter(index, steps)));
  const made = element('td', state);
  made.title = note || state;
  made.append(step);
  return made;
}

const reasonOf = chain => chain?.steps[chain.broken]?.note;

// Neighbours with one reason show it once, after the last of them.
function rowsOf(chain, index, page) {
  const row = element('tr', 'chain');
  row.append(...columns.map(({index}) => cell(index, chain.steps)));
  if (chain.broken < 0 || reasonOf(chain) === reasonOf(page[index + 1])) return [row];
  const why = element('td', '', reasonOf(chain));
  why.colSpan = columns.length;
  const reason = element('tr', 'reason');
  reason.append(why);
  return [row, reason];
}

function drawPage(from) {
  start = from;
  const end = Math.min(start + PAGE, shown.length);
  byId('chains').tBodies[0].replaceChildren(...shown.slice(start, end).flatMap(rowsOf));
  byId('range').textContent = shown.length
    ? `${start + 1} to ${end} of ${shown.length.toLocaleString('en')}, the broken ones first`
    : 'No machine matches.';
  byId('previous').disabled = start === 0;
  byId('next').disabled = end === shown.length;
}

function applyFilter() {
  const terms = byId('filter').value.toLowerCase().split(/\s+/);
  const onlyProblems = byId('only-problems').checked;
  const matches = item => terms.every(term => item.words.includes(term));
  shown = chains.filter(chain => matches(chain) && !(onlyProblems && chain.broken < 0));
  for (const finding of findings) {
    finding.card.hidden = !matches(finding) || (onlyProblems && finding.card.classList.contains('info'));
  }
  const visible = findings.filter(({card}) => !card.hidden).length;
  byId('finding-count').textContent = findings.length ? `${visible} of ${findings.length} shown` : 'None.';
  drawTotals();
  drawPage(0);
}

byId('chains').tHead.insertRow().append(...columns.map(({name}) => element('th', '', name)));
byId('filter').addEventListener('input', applyFilter);
byId('only-problems').addEventListener('change', applyFilter);
byId('previous').addEventListener('click', () => drawPage(start - PAGE));
byId('next').addEventListener('click', () => drawPage(start + PAGE));
byId('controls').hidden = byId('paging').hidden = false;
applyFilter();
