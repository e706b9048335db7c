// What the page says. The data's keys are written in apps/farshore/bench/.

const data = JSON.parse(document.getElementById('data').textContent);
const secondsOf = frame => (frame + 1) / data.frames_per_second;
const lateLimit = {value: data.late_ms, name: `Late, over ${data.late_ms} ms`};
const frameChart = {unit: 'ms', format: milliseconds, secondsOf, limit: lateLimit, label: 'Frame times'};
const [wide, narrow] = [{width: 1090, height: 280}, {width: 516, height: 260}];
const capitalised = text => text[0].toUpperCase() + text.slice(1);

function banner() {
  const [{summary, worst}] = data.runs;
  const date = new Date(data.unix_time * 1000).toLocaleString('en-GB', {dateStyle: 'long', timeStyle: 'short'});
  const flight = `${number(summary.frames)} frames${data.path && ` of ${data.path}`}${data.paced ? '' : ', unpaced'}`;
  return html('header', {}, html('img', {src: worst[0].picture, alt: ''}), box('',
    html('p', {}, 'Farshore bench'), html('h1', {}, data.world),
    html('p', {}, [flight, summary.size.join(' × '), summary.renderer, date].join('  ·  '))));
}

// One run.

function headlines({summary}) {
  const tile = (label, value, unit, isBad = false) =>
    box('', html('small', {}, label), html('b', {class: isBad ? 'bad' : ''}, value, html('small', {}, unit)));
  const time = (label, value) => tile(label, milliseconds(value), 'ms', value > data.late_ms);
  const ofAll = `of ${number(summary.frames)}`;
  return box('tiles', time('Median frame', summary.frame_ms.p50), time('99th percentile', summary.frame_ms.p99),
    tile('Late frames', number(summary.late_frames), ofAll, summary.late_frames > 0),
    tile('With a stand-in', number(summary.unready_frames), ofAll),
    tile('Load', number(summary.load_s, 2), 's'), tile('Peak memory', number(summary.peak_rss_mib), 'MiB'));
}

const stages = Object.entries({frame_ms: 'Frame', gpu_ms: 'GPU', draw_ms: 'Draw', cull_ms: 'Cull'});
const linesOf = (series, named) =>
  named.map(([key, name], index) => ({name, values: series[key], color: colorOf(index)}));

function frameTimes({series, worst}) {
  const pins = worst.map(({frame}) => frame);
  return card('Frame time', 'Each frame, until the GPU has finished it. The numbers mark the worst frames, shown below.',
    timeChart({...frameChart, ...wide, lines: linesOf(series, stages), pins, ready: series.ready, isFilled: true}));
}

function worstFrames({series, worst}) {
  const optionOf = (name, point) => html('span', {}, `${name} ${point.map(value => +value.toFixed(1))}`);
  const figureOf = ({frame, eye, look_at: target, picture: source}, rank) => html('figure', {},
    picture(source, `Frame ${frame + 1}`),
    html('figcaption', {}, html('b', {}, `${rank + 1}.  ${milliseconds(series.frame_ms[frame])} ms`),
      html('small', {}, ` at ${number(secondsOf(frame), 2)} s${series.ready[frame] ? '' : ', with a stand-in'}`),
      html('p', {}, stages.slice(1).map(([key, name]) => `${name} ${milliseconds(series[key][frame])}`).join(' · ')),
      html('p', {}, `${number(series.triangles[frame])} triangles`),
      html('code', {}, optionOf('--eye', eye), ' ', optionOf('--look-at', target))));
  return card('Worst frames', 'Drawn again after the flight, fully loaded. The options open that view in shot or view.',
    box('pictures', worst.map(figureOf)));
}

function percentiles({summary}) {
  const rowOf = ([key, name], index) => [keyed(colorOf(index), name),
    ...['p50', 'p99', 'p999', 'max'].map(rank => milliseconds(summary[key]?.[rank]))];
  return card('Percentiles', 'In milliseconds. Cull and draw are on the CPU.',
    table(['', 'Median', '99th', '99.9th', 'Longest'], stages.map(rowOf)),
    html('h3', {}, 'The median frame'),
    table([], [['Triangles', number(summary.triangles)], ['Draw calls', number(summary.draw_calls)]]));
}

function passes({summary}) {
  const rows = Object.entries(summary.pass_ms ?? {}).filter(([, time]) => time >= 0.005).sort((a, b) => b[1] - a[1]);
  return card('Time by pass', rows.length ? 'The GPU’s median in each.' : 'The driver gave no times.',
    barChart(rows.map(([name, time]) => [capitalised(name), time])));
}

function memory({series, settings}) {
  const named = Object.entries({peak_rss_mib: 'Resident, peak so far', gpu_mib: 'GPU', paged_mib: 'Against the budget'});
  return card('Memory', `The budget is ${number(+settings['Paging/memory budget'].value)} MiB.`,
    timeChart({...narrow, lines: linesOf(series, named), unit: 'MiB', format: number, secondsOf, label: 'Memory'}));
}

function hardware({machine}) {
  return card('Hardware', 'Times compare only on the same machine.',
    html('dl', {}, Object.entries(machine).map(([name, text]) => [html('dt', {}, name), html('dd', {}, text)])));
}

function settingsInForce({settings}) {
  const rowOf = ([name, {value, origin, help}]) =>
    [html('span', {title: help}, name), value, name === data.setting ? '--sweep' : origin];
  const tableOf = entries => table(['Setting', 'Value', 'Origin'], entries.map(rowOf), 'words');
  const all = Object.entries(settings);
  const chosen = all.filter(([, {origin}]) => origin !== 'default');
  return card('Settings', `${chosen.length} are set by the quality tier, the look, the world or you.`,
    chosen.length ? tableOf(chosen) : null,
    html('details', {}, html('summary', {}, `All ${all.length} settings`), tableOf(all)));
}

const detailsOf = run => [headlines(run), frameTimes(run), worstFrames(run),
  box('columns', percentiles(run), passes(run), memory(run), hardware(run)), settingsInForce(run)];

// A sweep.

const labelOf = (run, index) => keyed(colorOf(index), run.value);

function comparison() {
  const columns = [
    ['Median, ms', run => run.frame_ms.p50, milliseconds], ['99th, ms', run => run.frame_ms.p99, milliseconds],
    ['Picture error', run => run.picture_error, error => number(error, 4)], ['Late', run => run.late_frames],
    ['Stand-ins', run => run.unready_frames], ['Triangles', run => run.triangles],
    ['Load, s', run => run.load_s, time => number(time, 2)], ['Resident, MiB', run => run.peak_rss_mib],
    ['GPU, MiB', run => run.gpu_mib]];
  const cellOf = (run, [, pick, format = number]) => {
    const [value, values] = [pick(run.summary), data.runs.map(other => pick(other.summary))];
    const isBest = value === Math.min(...values) && value < Math.max(...values);
    return html('span', {class: isBest ? 'best' : ''}, format(value));
  };
  return card(data.setting, 'Each value flew in a process of its own. The least in each column is bold.',
    table(['Value', ...columns.map(([heading]) => heading)],
      data.runs.map((run, index) => [labelOf(run, index), ...columns.map(column => cellOf(run, column))])));
}

function frameTimesByValue(size) {
  const lines = data.runs.map((run, index) => ({name: run.value, values: run.series.frame_ms, color: colorOf(index)}));
  return card('Frame time by value', 'The same flight for each.', timeChart({...frameChart, ...size, lines}));
}

function tradeOff() {
  const points = data.runs.map(({summary, value}, index) =>
    ({x: summary.frame_ms.p50, y: summary.picture_error, name: value, color: colorOf(index)}));
  return card('Picture error against median frame', 'Down and to the left is better.',
    scatterChart({...narrow, points, unitX: 'ms', unitY: '1 − SSIM', label: 'Picture error against time'}));
}

function picturesByValue() {
  const caption = (...children) => html('figcaption', {}, children);
  const figureOf = ({picture: source, map, error}, label, value) => html('figure', {},
    picture(source, value), picture(map, `Where ${value} differs`),
    caption(html('b', {}, label), html('small', {}, `  error ${number(error, 4)}`)));
  const poseAt = pose => [box('pictures',
    html('figure', {}, picture(data.references[pose].picture, 'The reference'), caption(html('b', {}, 'Reference'),
      html('p', {}, 'No shortcuts, with the settings as they are without the sweep.'))),
    data.runs.map((run, index) => figureOf(run.poses[pose], labelOf(run, index), run.value)))];
  return card('Pictures', 'Under each is where it differs from the reference: black for the same, then red, then white.',
    tabs(data.references.map(({seconds}) => `At ${number(seconds, 2)} s`), poseAt));
}

function sweep() {
  const charts = data.references.length ? [box('columns', frameTimesByValue(narrow), tradeOff()), picturesByValue()]
                                        : frameTimesByValue(wide);
  const labels = data.runs.map((run, index) => keyed(colorOf(index), `${data.setting.split('/')[1]} = ${run.value}`));
  return [comparison(), charts, html('h3', {}, 'Each value in full'), tabs(labels, index => detailsOf(data.runs[index]))];
}

document.title = `${data.world} · Farshore bench`;
document.body.append(banner(), html('main', {class: 'stack'}, data.setting ? sweep() : detailsOf(data.runs[0])));
