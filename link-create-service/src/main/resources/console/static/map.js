// Draws the report's countries on a world map. The page has a hidden link for each, which filters the report by it.

'use strict';

const MAP_WIDTH = 800;
const SHADES = 5;

/** A country of less area than this, in the map's units, also gets a dot that can be seen and hit. */
const TINY = 12;

/** The atlas names countries by ISO's numbers. These have none, and get the code that GeoIP files give their addresses. */
const UNNUMBERED = { 'Kosovo': 'XK', 'N. Cyprus': 'CY', 'Somaliland': 'SO' };

function svgElement(name, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

/** One shape for each two-letter code. A locale turns a country's number into its code. */
function countryShapes(atlas) {
  const codeOf = ({ id, properties }) => (id ? new Intl.Locale(`und-${id}`).region : UNNUMBERED[properties.name]);
  const parts = d3.group(atlas.objects.countries.geometries, codeOf);
  parts.delete('AQ');
  return new Map([...parts].map(([code, geometries]) => [code, topojson.merge(atlas, geometries)]));
}

function drawMap(box, shapes) {
  const world = { type: 'GeometryCollection', geometries: [...shapes.values()] };
  const path = d3.geoPath(d3.geoEqualEarth().fitWidth(MAP_WIDTH, world)).digits(1);
  const links = [...box.querySelectorAll('[data-country]')].filter(link => shapes.has(link.dataset.country));
  const most = d3.max(links, link => Number(link.dataset.clicks));
  const caption = Object.assign(document.createElement('p'), { className: 'hint', ariaHidden: 'true' });

  const countries = links.map((link, rank) => {
    const { country, clicks } = link.dataset;
    const shape = shapes.get(country);
    const [cx, cy] = path.centroid(shape);
    // By the square root, or one large country would leave all others in the lightest shade.
    const shade = Math.ceil(SHADES * Math.sqrt(clicks / most));
    return svgElement('a',
      { 'href': link.href, 'class': `shade-${shade}`, 'tabindex': rank ? -1 : 0, 'data-country': country, 'aria-label': link.textContent },
      svgElement('path', { d: path(shape) }),
      ...path.area(shape) < TINY ? [svgElement('circle', { cx, cy, r: 4 })] : []);
  });
  const land = [...shapes.values()].map(shape => svgElement('path', { d: path(shape) }));
  const dotted = country => Number(country.childElementCount > 1);
  const map = svgElement('svg',
    { 'viewBox': `0 0 ${MAP_WIDTH} ${path.bounds(world)[1][1]}`, 'role': 'group', 'aria-label': box.dataset.label },
    svgElement('g', { 'aria-hidden': true }, ...land),
    ...countries.toSorted((one, other) => dotted(one) - dotted(other)));

  const describe = ({ target }) => (caption.textContent = target.closest('a')?.ariaLabel ?? '');
  box.addEventListener('pointerover', describe);
  box.addEventListener('focusin', describe);

  // The map is one stop for Tab. The arrows go through its countries, from the most clicks to the fewest.
  map.addEventListener('keydown', event => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = countries.at((countries.indexOf(event.target) + step) % countries.length);
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
  box.replaceChildren(map, caption);
}

const mapBox = document.getElementById('map');
fetch(mapBox.dataset.shapes)
  .then(response => response.json())
  .then(atlas => drawMap(mapBox, countryShapes(atlas)), () => (mapBox.textContent = document.body.dataset.offline));
