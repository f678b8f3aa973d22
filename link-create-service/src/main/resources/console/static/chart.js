// Draws the table of clicks over time, which screen readers get as it is, as a chart.

'use strict';

function drawChart(box) {
  const table = document.getElementById(box.dataset.table);
  const names = [...table.tHead.rows[0].cells].map(cell => cell.textContent);
  const rows = [...table.tBodies[0].rows];
  const lines = names.slice(1).map((_, line) => rows.map(row => JSON.parse(row.cells[line + 1].dataset.value ?? null)));
  const compact = new Intl.NumberFormat(root.lang, { notation: 'compact' });
  const tip = Object.assign(document.createElement('div'), { className: 'tip', hidden: true });

  // A canvas cannot read the stylesheet's variables, so an element resolves them.
  const colour = (name, opacity = 1) => () => {
    box.style.color = `var(${name})`;
    const [red, green, blue] = getComputedStyle(box).color.match(/[\d.]+/g);
    box.style.color = '';
    return `rgba(${red}, ${green}, ${blue}, ${opacity})`;
  };
  const axis = {
    stroke: colour('--muted'),
    font: `12px ${getComputedStyle(box).fontFamily}`,
    ticks: { show: false },
    incrs: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap(power => [1, 2, 5].map(step => step * 10 ** power)),
  };
  const points = { show: rows.length < 3 };
  const size = () => ({ width: box.clientWidth, height: box.clientHeight });

  function showTip({ cursor, over }) {
    const row = rows[cursor.idx];
    tip.hidden = !row;
    if (!row) return;
    tip.textContent = [...row.cells].map((cell, i) => (i ? `${names[i]}  ` : '') + cell.textContent).join('\n');
    const fits = cursor.left + tip.offsetWidth + 12 < over.clientWidth;
    tip.style.left = `${fits ? cursor.left + 12 : cursor.left - tip.offsetWidth - 12}px`;
  }

  const chart = new uPlot({
    ...size(),
    padding: [12, 24, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, Math.max(4, most * 1.08)] } },
    axes: [
      { ...axis, size: 32, gap: 12, space: 70, grid: { show: false }, values: (_, at) => at.map(i => rows[i]?.dataset.tick ?? '') },
      { ...axis, size: 44, space: 40, grid: { stroke: colour('--line'), width: 1 }, values: (_, at) => at.map(compact.format) },
    ],
    series: [
      {},
      { stroke: colour('--accent'), fill: colour('--accent', 0.1), width: 2, points },
      { stroke: colour('--second'), width: 1.5, points },
      { stroke: colour('--muted'), width: 1.5, dash: [4, 4], points },
    ].slice(0, names.length),
    hooks: { setCursor: [showTip] },
  }, [rows.map((_, i) => i), ...lines], box);

  chart.over.append(tip);
  new ResizeObserver(() => chart.setSize(size())).observe(box);
  addEventListener('themechange', () => chart.redraw());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => chart.redraw());
}

document.querySelectorAll('.chart').forEach(drawChart);
