// Charts, in SVG.

const greatest = values => values.reduce((most, value) => Math.max(most, value ?? 0), 0);

/** Round values that span a range. */
function ticksOver([least, most], roughly) {
  const span = most - least || 1;
  const decade = 10 ** Math.floor(Math.log10(span / roughly));
  const step = decade * [1, 2, 5, 10].find(factor => factor * decade * roughly >= span);
  const [first, last] = [Math.floor(least / step), Math.ceil((least + span) / step)];
  return Array.from({length: last - first + 1}, (_, index) => +((first + index) * step).toPrecision(9));
}

/** Axes, with the functions that place a value on each. */
function plot({width, height, rangeX, rangeY, unitX, unitY, label}) {
  const [left, right, top, bottom] = [48, width - 14, 26, height - 26];
  const ticksY = ticksOver(rangeY, 5);
  const shareOf = (value, ends) => (value - ends[0]) / (ends.at(-1) - ends[0]);
  const x = value => left + (right - left) * shareOf(value, rangeX);
  const y = value => bottom - (bottom - top) * shareOf(value, ticksY);
  const text = (atX, atY, anchor, words) => svg('text', {x: atX, y: atY, 'text-anchor': anchor}, words);
  const rule = (value, kind) => svg('line', {class: kind, x1: left, x2: right, y1: y(value), y2: y(value)});
  const root = svg('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label},
    text(0, 11, 'start', unitY),
    ticksY.map(tick => [rule(tick, 'grid'), text(left - 8, y(tick) + 4, 'end', `${tick}`)]),
    ticksOver(rangeX, width / 90).filter(tick => tick >= rangeX[0] && tick <= rangeX[1])
      .map(tick => text(x(tick), height - 4, 'middle', `${tick} ${unitX}`)));
  return {root, x, y, rule, left, right, top, bottom};
}

/** At most `count` points of [index, value]. Each is the highest of its stretch, so that no spike is lost. */
function peaksOf(values, count) {
  const stride = Math.ceil(values.length / count);
  const peaks = [];
  values.forEach((value, index) => {
    const stretch = Math.floor(index / stride);
    if (value != null && !(peaks[stretch]?.[1] >= value)) peaks[stretch] = [index, value];
  });
  return peaks.flat();
}

/** Shows each line's value at the frame under the pointer. */
function withReadout(axes, {lines, unit, format, secondsOf}) {
  const cursor = axes.root.appendChild(svg('line', {class: 'cursor', y1: axes.top, y2: axes.bottom}));
  const tip = box('tip');
  const frames = lines[0].values.length;
  const onpointermove = event => {
    const bounds = axes.root.getBoundingClientRect();
    const across = (event.clientX - bounds.left) / bounds.width;
    const share = (across * axes.root.viewBox.baseVal.width - axes.left) / (axes.right - axes.left);
    const frame = Math.min(Math.max(Math.round(share * frames) - 1, 0), frames - 1);
    fill(cursor, {x1: axes.x(secondsOf(frame)), x2: axes.x(secondsOf(frame))}, []);
    tip.style = across < 0.5 ? `left: ${across * 100 + 2}%` : `right: ${102 - across * 100}%`;
    tip.replaceChildren(html('b', {}, `Frame ${number(frame + 1)}`),
      ...lines.map(line => box('', keyed(line.color, `${line.name}: ${format(line.values[frame])} ${unit}`))));
  };
  return html('div', {class: 'chart', onpointermove}, axes.root, tip);
}

const middleText = (x, y, kind, words) => svg('text', {class: kind, x, y, 'text-anchor': 'middle'}, words);

/** `lines` of a value a frame, under a dashed `limit`. `pins` number frames on the first line. */
function timeChart(chart) {
  const {lines, limit, secondsOf, pins = [], ready = [], isFilled = false} = chart;
  const rangeX = [0, secondsOf(lines[0].values.length - 1)];
  const rangeY = [0, greatest([limit?.value, ...lines.map(line => greatest(line.values))])];
  const axes = plot({...chart, rangeX, rangeY, unitX: 's', unitY: chart.unit});
  const x = frame => axes.x(secondsOf(frame)).toFixed(1);
  const traceOf = (line, index) => {
    const peaks = peaksOf(line.values, chart.width);
    if (!peaks.length) return null;
    const points = peaks.map((value, at) => at % 2 ? axes.y(value).toFixed(1) : x(value)).join(' ');
    const area = `M${x(peaks[0])} ${axes.bottom} ${points} V${axes.bottom}`;
    return svg('g', {style: `color: ${line.color}`},
      isFilled && index === 0 ? svg('path', {class: 'area', d: area}) : null,
      svg('path', {class: 'trace', d: `M${points} h0`}));
  };
  const pinOf = (frame, rank) => {
    const y = axes.y(lines[0].values[frame]);
    return [svg('circle', {cx: x(frame), cy: y, r: 10}), middleText(x(frame), y + 4, 'pin', `${rank + 1}`)];
  };
  const standIns = ready.map((is, frame) => is ? '' : `M${x(frame - 1)} ${axes.bottom + 4} H${+x(frame) + 1}`).join('');
  fill(axes.root, {}, [lines.map(traceOf).reverse(), limit && axes.rule(limit.value, 'limit'),
    svg('path', {class: 'stand-in', d: standIns}), pins.map(pinOf)]);
  return [withReadout(axes, chart), box('legend', lines.map(line => keyed(line.color, line.name)),
    limit && keyed('var(--late)', limit.name), standIns ? keyed('var(--stand-in)', 'A stand-in showed') : null)];
}

/** `points` have x, y, a name and a colour. */
function scatterChart(chart) {
  const rangeOf = axis => {
    const values = chart.points.map(point => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const margin = Math.max(0.2 * (most - least), 0.02 * most);
    return [Math.max(least - margin, 0), most + margin];
  };
  const {root, x, y} = plot({...chart, rangeX: rangeOf('x'), rangeY: rangeOf('y')});
  return fill(root, {}, chart.points.map(point => [
    svg('circle', {cx: x(point.x), cy: y(point.y), r: 8, style: `color: ${point.color}`}),
    middleText(x(point.x), y(point.y) - 13, 'name', point.name)]));
}

/** Rows of [name, milliseconds]. */
function barChart(rows) {
  const most = greatest(rows.map(([, value]) => value));
  return box('bars', rows.map(([name, value]) => [html('span', {}, name),
    html('i', {style: `width: ${100 * value / most}%`}), html('span', {}, `${milliseconds(value)} ms`)]));
}
