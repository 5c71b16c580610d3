// Zoom and pan. Points are in the picture's units, unless they are called pixels.

const MOST_ZOOM = 6;
const WORTH_ZOOMING = 1.15;
// A field this wide on the screen can be read, and hit with a finger.
const COMFORTABLE_PIXELS = 32;
const SMALL_PIXELS = 600;
const FIELD_WIDTH = 30;
// At this many pixels to the unit, a field's number is 11 pixels high.
const LEGIBLE = 11 / 14;
// Around what is framed, so that no signpost covers it.
const MARGIN_PIXELS = 30;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  zoom = 1;
  #corner = { x: 0, y: 0 };
  #window;
  #sheet;
  #size;
  #onMove;
  // Once the player has chosen a view, it is not taken from them.
  #byHand = false;

  constructor(window, sheet, size, onMove) {
    this.#window = window;
    this.#sheet = sheet;
    this.#size = size;
    this.#onMove = onMove;
  }

  /** Measured, not computed, so that it is also right while the view glides. */
  get pixelsPerUnit() {
    return this.#sheet.getBoundingClientRect().width / this.#size;
  }

  get comfortable() {
    return this.zoom >= 0.9 * this.#comfortableZoom;
  }

  get legible() {
    return this.#scale >= LEGIBLE;
  }

  get middle() {
    const half = this.#size / this.zoom / 2;
    return { x: this.#corner.x + half, y: this.#corner.y + half };
  }

  /** Whether a field is in the view once that is at rest, and behind none of the `covers`. */
  shows({ x, y }, covers) {
    const view = this.#window.getBoundingClientRect();
    const across = view.left + (x - this.#corner.x) * this.#scale;
    const down = view.top + (y - this.#corner.y) * this.#scale;
    const within = ({ left, right, top, bottom }, inset) =>
      Math.min(across - left, right - across, down - top, bottom - down) >= inset;
    const half = (FIELD_WIDTH / 2) * this.#scale;
    return within(view, half) && !covers.some((each) => within(each.getBoundingClientRect(), 0));
  }

  pointAt({ clientX, clientY }) {
    const { left, top, width } = this.#sheet.getBoundingClientRect();
    const scale = this.#size / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  /** Whether a point is in the top third of the view. */
  isHigh({ y }) {
    return y - this.#corner.y < this.#size / this.zoom / 3;
  }

  /** `about` stays where it is on the screen. */
  zoomBy(factor, { about = this.middle, glide = false } = {}) {
    this.#zoomAbout(this.zoom * factor, about, glide);
    this.#byHand = this.zoom > 1;
  }

  panBy(pixelsRight, pixelsDown) {
    const scale = 1 / this.#scale;
    const { x, y } = this.#corner;
    this.#look({ x: x - pixelsRight * scale, y: y - pixelsDown * scale }, this.zoom, false);
  }

  closeIn(point) {
    this.#zoomAbout(this.#comfortableZoom, point, true);
  }

  /** On a small screen, comes as close as it can with all `landmarks` in view; none is the board. */
  frame(landmarks = []) {
    if (this.#byHand) return;
    if (!landmarks.length || this.#window.clientWidth > SMALL_PIXELS) return this.#centre(this.middle, 1);
    const xs = landmarks.flatMap(({ x, radius }) => [x - radius, x + radius]);
    const ys = landmarks.flatMap(({ y, radius }) => [y - radius, y + radius]);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const span = Math.max(right - left, bottom - top);
    const fitting = (this.#size / span) * (1 - (2 * MARGIN_PIXELS) / this.#window.clientWidth);
    const zoom = fitting < WORTH_ZOOMING ? 1 : Math.min(fitting, this.#comfortableZoom);
    this.#centre({ x: (left + right) / 2, y: (top + bottom) / 2 }, zoom);
  }

  reveal(point) {
    const { x, y } = this.middle;
    const reach = this.#size / this.zoom / 2 - FIELD_WIDTH;
    if (Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) > reach) this.centreOn(point);
  }

  centreOn(point) {
    this.#centre(point, this.zoom);
  }

  get #comfortableZoom() {
    const fieldPixels = (FIELD_WIDTH * this.#window.clientWidth) / this.#size;
    return clamp(COMFORTABLE_PIXELS / fieldPixels, 1, MOST_ZOOM);
  }

  get #scale() {
    return (this.#window.clientWidth * this.zoom) / this.#size;
  }

  #zoomAbout(wanted, { x, y }, glide) {
    const zoom = wanted < 1.01 ? 1 : Math.min(wanted, MOST_ZOOM);
    const shrink = this.zoom / zoom;
    const corner = { x: x - (x - this.#corner.x) * shrink, y: y - (y - this.#corner.y) * shrink };
    this.#look(corner, zoom, glide);
  }

  #centre({ x, y }, zoom) {
    const half = this.#size / zoom / 2;
    this.#look({ x: x - half, y: y - half }, zoom, true);
  }

  #look(corner, zoom, glide) {
    const most = this.#size - this.#size / zoom;
    const [x, y] = [clamp(corner.x, 0, most), clamp(corner.y, 0, most)];
    const shift = (-100 * zoom) / this.#size;
    this.#corner = { x, y };
    this.zoom = zoom;
    this.#sheet.classList.toggle("gliding", glide);
    this.#sheet.style.transform = `translate(${x * shift}%, ${y * shift}%) scale(${zoom})`;
    this.#window.classList.toggle("zoomed", zoom > 1);
    this.#onMove();
  }
}
