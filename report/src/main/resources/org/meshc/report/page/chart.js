
/** Reads values off a chart and zooms it, from the samples that PlotData wrote. */
class Plot {
  /** A dip or a peak this many pixels from the pointer draws the reading to itself. */
  static REACH = 8;

  constructor(art) {
    const { x, y, marks, zooms, floor } = JSON.parse(art.dataset.plot);
    const decode = (deltas, axis, sum = 0) => deltas.map((delta) => (delta === null ? NaN : (sum += delta) * 10 ** axis.power));
    Object.assign(this, { art, x, y, zooms, floor, whole: { x: { ...x }, y: { ...y } } });
    this.marks = marks.map((mark) => ({ ...mark, x: decode(mark.x, x), y: decode(mark.y, y) }));
    this.readable = this.marks.filter((mark) => mark.style !== "band" && mark.y.some(isFinite));
    this.drawn = new Map([...art.querySelectorAll(".plot")].map((plot) => [plot, [...plot.childNodes]]));
    this.chosen = { mark: this.readable[0], index: 0 };
    if (!this.readable.length) return;
    const keys = "Left and right go along a curve, and up and down to another." + (zooms ? " Plus and minus zoom." : "");
    explorable(art, keys, (event) => this.press(event), () => this.show(), () => art.querySelector(".cursor")?.remove());
    art.addEventListener("pointermove", (event) => this.point(event));
    art.addEventListener("pointerdown", (event) => this.point(event));
    if (zooms) this.offerZoom();
  }

  /** The layout that the screen's width has chosen. */
  get svg() {
    return [...this.art.children].find((svg) => svg.getBoundingClientRect().width);
  }

  /** Maps values to an SVG's own pixels, and a pixel across back to its value. */
  frame(svg = this.svg) {
    const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => +svg.querySelector(".area").getAttribute(name));
    const share = (axis, value) => (value - axis.low) / (axis.high - axis.low);
    return {
      left, top, right: left + width, bottom: top + height,
      across: (x) => left + width * share(this.x, x),
      up: (y) => top + height * (this.y.down ? share(this.y, y) : 1 - share(this.y, Math.max(y, this.floor))),
      value: (pixel) => this.x.low + (this.x.high - this.x.low) * Math.max(0, Math.min(1, (pixel - left) / width)),
    };
  }

  at(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  visible(mark) {
    return [...mark.x.keys()].filter((index) => isFinite(mark.y[index]) && mark.x[index] >= this.x.low && mark.x[index] <= this.x.high);
  }

  point(event) {
    const pointer = this.at(event);
    const { across, up, top, bottom } = this.frame();
    if (this.anchor !== undefined) {
      const [x, width] = [Math.min(this.anchor, pointer.x), Math.abs(this.anchor - pointer.x)];
      this.art.querySelector(".selection")?.remove();
      Plot.add(this.svg, "rect", { class: "selection", x, width, y: top, height: bottom - top });
    }
    const aside = (mark, index) => Math.abs(across(mark.x[index]) - pointer.x);
    const candidates = this.readable.map((mark) => {
      const indices = this.visible(mark);
      const height = (index) => up(mark.y[index]);
      const above = (index) => Math.abs(height(index) - pointer.y);
      if (mark.style !== "line" || mark.radius || this.y.down) {
        const index = Plot.least(indices, (each) => Math.hypot(aside(mark, each), above(each)));
        return { mark, index, distance: Math.hypot(aside(mark, index), above(index)) };
      }
      const nearest = Plot.least(indices, (each) => aside(mark, each));
      const near = indices.filter((each) => each === nearest || aside(mark, each) <= Plot.REACH);
      const ends = [height(near[0]), height(near.at(-1))];
      const prominence = (each) => Math.max(height(each) - Math.max(...ends), Math.min(...ends) - height(each));
      const extreme = Plot.least(near, (each) => -prominence(each));
      const [highest, lowest] = [Math.min, Math.max].map((pick) => pick(...near.map(height)));
      const distance = Math.hypot(Math.max(0, aside(mark, nearest) - Plot.REACH), Math.max(0, highest - pointer.y, pointer.y - lowest));
      return { mark, index: prominence(extreme) > 0.5 ? extreme : nearest, distance };
    });
    this.chosen = Plot.least(candidates.filter(({ index }) => index !== undefined), ({ distance }) => distance) ?? this.chosen;
    this.show();
  }

  press({ key, shiftKey }) {
    let { mark, index } = this.chosen;
    const x = mark.x[index];
    const turn = { ArrowDown: 1, ArrowUp: this.readable.length - 1 }[key];
    const step = { ArrowRight: 1, ArrowLeft: -1, Home: -Infinity, End: Infinity }[key];
    const factor = this.zooms && { "+": 0.25, "=": 0.25, "-": 4, Escape: Infinity }[key];
    if (turn !== undefined) {
      mark = this.readable[(this.readable.indexOf(mark) + turn) % this.readable.length];
      index = Plot.least(this.visible(mark), (each) => Math.abs(mark.x[each] - x)) ?? 0;
    } else if (step) {
      const indices = this.visible(mark);
      const stride = shiftKey ? Math.ceil(indices.length / 40) : 1;
      index = indices[Math.max(0, Math.min(indices.length - 1, indices.indexOf(index) + step * stride))] ?? index;
    } else if (factor) {
      this.scale(factor, x);
    }
    this.chosen = { mark, index };
    return turn !== undefined || step || factor;
  }

  /** Rings the chosen sample, and says its value and those of the other lines at the same place. */
  show() {
    const { mark } = this.chosen;
    const indices = this.visible(mark);
    const index = indices.includes(this.chosen.index) ? this.chosen.index : indices[0];
    this.art.querySelector(".cursor")?.remove();
    if (index === undefined) return say("");
    this.chosen.index = index;
    const { across, up } = this.frame();
    const [x, y] = [mark.x[index], mark.y[index]];
    const box = Plot.add(this.svg, "circle", { class: "cursor", cx: across(x), cy: up(y), r: 5 }).getBoundingClientRect();
    const others = this.readable.filter((other) => other !== mark && other.name && other.style !== "dots" && mark.style !== "dots");
    const lines = this.y.down
      ? [Plot.reading("", this.y, y, 4), Plot.reading(mark.name, this.x, x, 4)]
      : [Plot.reading("", this.x, x, 6), Plot.reading(mark.name, this.y, y, 4), ...others.flatMap((other) => this.beside(other, x))];
    say(lines.join("\n"), box.right - 5, box.bottom - 5);
  }

  /** The readings of another line at a place. A long line that has no sample there is interpolated, and a mask may have several levels. */
  beside({ name, x, y, style, radius }, place) {
    const levels = y.filter((level, index) => style === "dashed" && level === y[index + 1] && (x[index] - place) * (x[index + 1] - place) <= 0);
    if (levels.length) return [...new Set(levels)].map((level) => Plot.reading(name, this.y, level, 4));
    const next = x.findIndex((each) => each >= place);
    const exact = x[next] === place;
    const value = exact ? y[next] : y[next - 1] + ((y[next] - y[next - 1]) * (place - x[next - 1])) / (x[next] - x[next - 1]);
    return isFinite(value) && (exact || (style === "line" && !radius)) ? [Plot.reading(name, this.y, value, 4, exact ? "" : "≈ ")] : [];
  }

  offerZoom() {
    const art = this.art;
    art.classList.add("zooms");
    art.nextElementSibling.querySelector("a").before(Object.assign(document.createElement("span"), { className: "hint", textContent: "Point to read a value, and drag across to zoom. " }));
    addButton(art, "Zoom in", () => this.scale(0.25));
    this.undo = [addButton(art, "Zoom out", () => this.scale(4)), addButton(art, "Whole", () => this.scale(Infinity))];
    this.undo.forEach((button) => (button.ariaDisabled = true));
    const release = () => {
      this.anchor = undefined;
      art.querySelector(".selection")?.remove();
    };
    art.addEventListener("pointerdown", (event) => {
      if (event.button === 0) {
        this.anchor = this.at(event).x;
        art.setPointerCapture(event.pointerId);
      }
    });
    art.addEventListener("pointerup", (event) => {
      const ends = [this.anchor, this.at(event).x].sort((one, other) => one - other);
      if (ends[1] - ends[0] > 4) this.zoom(...ends.map(this.frame().value));
      release();
    });
    art.addEventListener("pointercancel", release);
    art.addEventListener("dblclick", () => this.scale(Infinity));
  }

  /** About the sample that the keyboard is on, or else the middle. */
  scale(factor, read) {
    const { low, high } = this.whole.x;
    const centre = read > this.x.low && read < this.x.high ? read : (this.x.low + this.x.high) / 2;
    const width = factor * (this.x.high - this.x.low);
    const from = Math.max(low, Math.min(high - width, centre - width / 2));
    width < 0.999 * (high - low) ? this.zoom(from, from + width) : this.zoom(low, high);
  }

  zoom(low, high) {
    if (high - low < 10 ** (this.x.power + 2)) return;
    const isWhole = low === this.whole.x.low && high === this.whole.x.high;
    Object.assign(this.x, { low, high });
    const pieces = this.marks.map((mark) => this.clipped(mark));
    const levels = pieces.flat(2).map(([, y]) => Math.max(y, this.floor)).sort((one, other) => one - other);
    const margin = Math.max(0.04 * (levels.at(-1) - levels[0]), 10 ** (this.y.power + 1));
    Object.assign(this.y, isWhole || !levels.length ? this.whole.y : { low: levels[0] - margin, high: levels.at(-1) + margin });
    for (const [plot, original] of this.drawn) {
      plot.replaceChildren(...original);
      if (!isWhole) this.redraw(plot, pieces);
    }
    // A button that is truly disabled would lose the focus.
    this.undo.forEach((button) => (button.ariaDisabled = isWhole));
    this.art.querySelector(".cursor")?.remove();
    say("");
    linkToPage(this.art.nextElementSibling.querySelector("a"));
  }

  /** The unbroken runs of a mark within the range across, each cut off at its edges. */
  clipped(mark) {
    const { low, high } = this.x;
    if (mark.style === "dots") return [this.visible(mark).map((index) => [mark.x[index], mark.y[index]])];
    const runs = [[]];
    for (let index = 1; index < mark.x.length; index++) {
      const [x0, x1, y0, y1] = [mark.x[index - 1], mark.x[index], mark.y[index - 1], mark.y[index]];
      const cut = (x, y) => (x >= low && x <= high ? [x, y] : cut(x < low ? low : high, y0 + ((y1 - y0) * ((x < low ? low : high) - x0)) / (x1 - x0)));
      if (!isFinite(y0 + y1)) runs.push([]);
      else if (Math.max(x0, x1) >= low && Math.min(x0, x1) <= high) runs.at(-1).push(...(runs.at(-1).length && x0 >= low && x0 <= high ? [] : [cut(x0, y0)]), cut(x1, y1));
    }
    return runs.filter((run) => run.length);
  }

  /** Replaces the axes and marks, in the colours of Ink that the style sheet knows. */
  redraw(plot, pieces) {
    const [TEXT, GREY, GRID] = ["#1f2430", "#7a8291", "#e6e8ed"];
    const svg = plot.ownerSVGElement;
    const { top, bottom } = this.frame(svg);
    const size = svg.viewBox.baseVal;
    const widthOf = (ticks) => 6.7 * Math.max(0, ...ticks.map(([, label]) => label.length));
    const yTicks = Plot.ticks(this.y, (bottom - top) / 36);
    const left = 42 + widthOf(yTicks);
    const xTicks = Plot.ticks(this.x, (size.width - left) / Math.max(64, 24 + widthOf(Plot.ticks(this.x, 16))));
    const right = size.width - Math.max(18, 4 + widthOf(xTicks) / 2);
    plot.replaceChildren();
    Plot.add(plot, "rect", { class: "area", fill: "none", x: left, y: top, width: right - left, height: bottom - top });
    const { across, up } = this.frame(svg);
    const line = (d, stroke, more) => Plot.add(plot, "path", { d, stroke, fill: "none", ...more });
    const write = (text, x, y, more) => (Plot.add(plot, "text", { x, y, fill: TEXT, "font-size": 12, ...more }).textContent = text);
    for (const [x, label] of xTicks) {
      line(`M${across(x)} ${top}V${bottom}`, GRID);
      write(label, across(x), bottom + 18);
    }
    for (const [y, label] of yTicks) {
      line(`M${left} ${up(y)}H${right}`, GRID);
      write(label, left - 7, up(y) + 4, { "text-anchor": "end" });
    }
    line(`M${left} ${top}V${bottom}H${right}`, GREY);
    write(this.x.title, (left + right) / 2, size.height - 10, { "font-size": 13 });
    write(this.y.title, -(top + bottom) / 2, 19, { "font-size": 13, transform: "rotate(-90)" });
    const dashed = { "stroke-width": 1.3, "stroke-dasharray": "5 4" };
    for (const [index, { style, ink, opacity, radius, x }] of [...this.marks.entries()].reverse()) {
      const points = pieces[index].map((run) => run.map(([x, y]) => [across(x).toFixed(1), up(y).toFixed(1)]));
      const d = points.map((run) => "M" + run.join("L")).join("");
      if (style === "upright" && x[0] >= this.x.low && x[0] <= this.x.high) line(`M${across(x[0])} ${top}V${bottom}`, ink, dashed);
      if (style === "band") Plot.add(plot, "path", { d, fill: ink, opacity });
      if (style === "line" || style === "dashed") line(d, ink, style === "line" ? { "stroke-width": 1.6 } : dashed);
      if (style === "dots") points.flat().forEach(([cx, cy]) => Plot.add(plot, "circle", { cx, cy, r: radius, fill: ink, opacity }));
    }
  }

  /** At most about so many round values, each with its label. */
  static ticks({ low, high, whole }, most) {
    const least = Math.max((high - low) / most, whole ? 1 : 0);
    const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least);
    const decimals = Math.max(0, Math.min(20, -Math.floor(Math.log10(step) + 1e-9)));
    const first = Math.ceil(low / step);
    return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, count) => (first + count) * step)
      .map((value) => [value, value.toFixed(decimals).replace("-", "−")]);
  }

  /** A named value with the unit of its axis. */
  static reading(name, axis, value, digits, sign = "") {
    const [, title, unit] = axis.title.match(/^(.*?)(?: \(([^() ]+)\))?$/s);
    const text = axis.names[Math.round(value)] ?? sign + Plot.number(axis, value, digits) + (unit === "%" ? unit : unit ? " " + unit : "");
    return (name || title ? (name || title) + ": " : "") + text;
  }

  /** To so many digits of the axis's length. */
  static number(axis, value, digits) {
    const step = 10 ** Math.max(axis.power, Math.ceil(Math.log10(axis.high - axis.low)) - digits);
    const rounded = axis.log ? (10 ** value).toPrecision(4) : (Math.round(value / step) * step).toPrecision(14);
    return String(+rounded).replace("-", "−");
  }

  static least(items, measure) {
    return items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
  }

  static add(parent, name, attributes) {
    const element = document.createElementNS(parent.namespaceURI, name);
    Object.entries(attributes).forEach((entry) => element.setAttribute(...entry));
    return parent.appendChild(element);
  }
}
document.querySelectorAll("[data-plot]").forEach((art) => new Plot(art));
